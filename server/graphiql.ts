import { join } from "node:path";
import express, { Router } from "express";
import { exampleQueries } from "./examples.js";

const assets = join(import.meta.dirname, "../assets");

// The style sheet embeds its fonts, and the editor sets styles inline.
const policy = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src data:",
  "img-src 'self' data:",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

const page = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <title>repotutor</title>
    <link rel="icon" href="data:," />
    <link rel="stylesheet" href="/assets/graphiql.min.css" />
  </head>
  <body style="margin: 0">
    <div id="graphiql" style="height: 100vh"></div>
    <script src="/assets/react.production.min.js"></script>
    <script src="/assets/react-dom.production.min.js"></script>
    <script src="/assets/graphiql.min.js"></script>
    <script src="/graphiql.js"></script>
  </body>
</html>`;

const script = `ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, {
    fetcher: GraphiQL.createFetcher({ url: "/graphql", enableIncrementalDelivery: false }),
    defaultTabs: ${JSON.stringify(exampleQueries)},
    defaultEditorToolsVisibility: "variables",
  }),
);`;

/** GraphiQL, from our own files alone. It holds no data, so it needs no token. */
export function graphiql(): Router {
  return Router()
    .get("/", (_request, response) => void response.set("Content-Security-Policy", policy).type("html").send(page))
    .get("/graphiql.js", (_request, response) => void response.type("js").send(script))
    .use("/assets", express.static(assets));
}
