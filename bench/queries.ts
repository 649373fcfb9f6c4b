// Times API queries over HTTP, one at a time, on a repository that is already ingested.
// Usage: node dist/bench/queries.js REPOSITORY [RUNS]
import { configFrom } from "../jobs/config.js";
import { defined } from "../model/errors.js";
import { pick } from "../model/hash.js";
import { startServer } from "../server/server.js";
import { connect } from "../store/connection.js";
import { readGraph, withRevision } from "../store/graph/read.js";
import { nodeId } from "../store/ids.js";

const [name, runs = "200"] = process.argv.slice(2);
const repository = defined(name, "a repository's name");
const warmUpRuns = 30;

const connection = connect(process.env, console.error);
const { symbols } = await withRevision(connection.database, repository, (tx) => readGraph(tx, repository));
const functions = symbols.filter(({ label }) => label === "Function");
const server = await startServer({ connection, config: configFrom({ server: { port: 0 } }), logFault: console.error });

const on = `repository: ${JSON.stringify(repository)}`;
const ours = `repositoryName: { eq: ${JSON.stringify(repository)} }`;
const neighbours = "{ qualifiedName code calls { qualifiedName } calledBy { qualifiedName } }";

/** Each takes its variables from a function drawn at random. */
const queries = {
  "symbol by id": `query ($id: ID!) { symbols(where: { id: { eq: $id } }) ${neighbours} }`,
  "symbol by qualified name": `query ($qualifiedName: String!) {
    symbols(where: { ${ours}, qualifiedName: { eq: $qualifiedName } }) ${neighbours} }`,
  "page of functions": `{ functions(where: { ${ours} }, limit: 100) { qualifiedName signature } }`,
  searchSymbols: `query ($name: String!) { searchSymbols(${on}, text: $name, limit: 10) { symbol { qualifiedName } } }`,
  dependencyPaths: `query ($path: String!) { dependencyPaths(${on}, from: $path) }`,
  dependencyClosure: `query ($key: String!) { dependencyClosure(${on}, from: [$key]) { key depth } }`,
  topologicalOrder: `{ topologicalOrder(${on}) }`,
  importCycles: `{ importCycles(${on}) { paths loop } }`,
};

async function time(query: string, run: number): Promise<number> {
  const { key, name, qualifiedName, locations } = pick(functions, 0, run);
  const variables = { id: nodeId(repository, key), key, name, qualifiedName, path: locations[0].path };
  const start = performance.now();
  const response = await fetch(`${server.url}/graphql`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ query, variables }),
  });
  const { errors } = (await response.json()) as { errors?: unknown };
  if (errors) throw new Error(JSON.stringify(errors));
  return performance.now() - start;
}

console.log(`${repository}: ${symbols.length} symbols; ${runs} runs after ${warmUpRuns} to warm up`);
for (const [title, query] of Object.entries(queries)) {
  const times: number[] = [];
  for (let run = 0; run < warmUpRuns + Number(runs); run++) times.push(await time(query, run));
  const sorted = times.slice(warmUpRuns).sort((a, b) => a - b);
  const at = (share: number): string => defined(sorted[Math.ceil(share * sorted.length) - 1]).toFixed(1);
  console.log(`${title.padEnd(26)} p50 ${at(0.5).padStart(7)} ms   p95 ${at(0.95).padStart(7)} ms`);
}
await server.close();
await connection.close();
