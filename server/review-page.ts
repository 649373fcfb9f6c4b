import { join } from "node:path";
import express, { Router } from "express";

// Trusted Types make the browser refuse to turn any string into markup.
const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

/** The page holds no data, so it needs no token. It asks for one when the API does. */
export function reviewPage(): Router {
  const files = express.static(join(import.meta.dirname, "page"), {
    setHeaders: (response) => void response.setHeader("Content-Security-Policy", policy),
  });
  return Router().use("/review", files);
}
