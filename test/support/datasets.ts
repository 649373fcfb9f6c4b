import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { exportSettings } from "../../model/settings/export.js";
import { synthesisSettings } from "../../model/settings/synthesis.js";
import { exportDatasets } from "../../synthesis/export/export.js";
import { synthesize } from "../../synthesis/synthesize.js";
import { unsupervised } from "./database.js";
import { folderWith } from "./folder.js";

export function chatDraft(prompt, answer = "Yes.", rest = {}) {
  const content = { shape: "chat", prompt, reasoning: "I recall it.", answer };
  return { folder: "single_hop", content, files: [], symbols: [], claims: [], verified: "graph", ...rest };
}

/** A kind with `count` items, each made by `make(index, tools)`. */
export function scriptedKind(count, make, rest = {}) {
  const items = Array.from({ length: count }, (_, index) => ({
    key: `item ${index}`,
    make: (tools) => make(index, tools),
  }));
  return {
    name: "single_hop",
    filters: [],
    plan: async () => ({ items }),
    duplicateKey: ({ content }) => JSON.stringify(content),
    ...rest,
  };
}

export function synthesized(database, codebase, kinds, settings = {}, supervision = unsupervised) {
  const request = { repository: codebase.repository.name, settings: synthesisSettings.parse(settings) };
  return synthesize(database, request, supervision, kinds);
}

export async function storedSamples(database, dataset) {
  const rows = await database.read(
    `MATCH (:Repotutor {id: $dataset})-[:HAS_SAMPLE]->(s)
     RETURN properties(s) AS sample ORDER BY s.kind, s.position, s.ordinal`,
    { dataset },
  );
  return rows.map(({ sample }) => sample);
}

export async function exported(database, datasets, { out = join(folderWith(), "out"), ...settings } = {}) {
  await exportDatasets(database, { datasets, out, settings: exportSettings.parse(settings) }, unsupervised);
  return out;
}

export function rowsIn(out, file) {
  const lines = readFileSync(join(out, file), "utf8").trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** The text of every file under a folder, by relative path. */
export function contentsOf(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}
