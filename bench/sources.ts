// Usage: node dist/bench/sources.js FOLDER...
// Times the listing of each folder and the redaction of its files, then redaction on text made to slow it down.
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { listFiles } from "../ingest/sources/list.js";
import { redactSecrets } from "../ingest/sources/secrets/redact.js";
import { sum } from "../model/collections.js";
import { ingestSettings } from "../model/settings/ingest.js";

const awkwardUnits = [
  "key",
  "password=",
  'password="',
  "password=a1 ",
  "://a:",
  "sk-",
  "eyJ",
  "Bearer ",
  "BEGIN PRIVATE KEY-----",
];

function redactionSpeed(texts: readonly string[]): number {
  const start = performance.now();
  for (const text of texts) redactSecrets(text);
  return Math.round(sum(texts, (text) => text.length) / (performance.now() - start) / 100) / 10;
}

const folders = [];
for (const folder of process.argv.slice(2)) {
  const root = realpathSync(folder);
  const start = performance.now();
  const { files } = await listFiles(root, ingestSettings.parse({}), new AbortController().signal);
  const listingMs = Math.round(performance.now() - start);
  const texts = files.map(({ path }) => readFileSync(join(root, path), "utf8"));
  folders.push({ folder, files: files.length, listingMs, "redaction MB/s": redactionSpeed(texts) });
}
console.table(folders);
console.table(awkwardUnits.map((unit) => ({ unit, "MB/s": redactionSpeed([unit.repeat(2 ** 20 / unit.length)]) })));
