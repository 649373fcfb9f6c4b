// Prints what the learning benchmark needs of a dataset: its library's files, and which rows state each edge.
// Usage: node dist/bench/learning/library.js DATASET_ID
import { loadCodebase } from "../../ingest/codebase.js";
import { getOrCreate, unique } from "../../model/collections.js";
import { defined } from "../../model/errors.js";
import type { Claim, Provenance } from "../../model/sample.js";
import { connect } from "../../store/connection.js";
import { readSamples } from "../../store/datasets/samples.js";
import { isTaught } from "../../synthesis/coverage.js";
import { titleOf } from "../../synthesis/documents/frame.js";
import { readSources } from "../../synthesis/export/sources.js";
import { kinds } from "../../synthesis/kinds/index.js";
import { lastPassChecks } from "../../synthesis/pipeline/last-pass.js";
import { holdoutOf } from "../../synthesis/split.js";

type Edge = Omit<Claim, "holds">;

const connection = connect(process.env, console.error);
const { database } = connection;
const [source] = await readSources(database, process.argv.slice(2));
const { dataset, settings, report } = defined(source, "a dataset's id");
const codebase = await loadCodebase(database, dataset.repository);

const keyOf = ({ kind, from, to }: Edge): string => JSON.stringify([kind, from, to]);
const statedBy = new Map<string, string[]>();
for (const { kind } of report.kinds) {
  for await (const page of readSamples(database, { dataset: dataset.id, kind }, ["rowId", "provenance"])) {
    for (const { rowId, provenance } of page) {
      const claims = provenance === undefined ? [] : (JSON.parse(provenance) as Provenance).claims;
      for (const claim of claims) if (claim.holds) getOrCreate(statedBy, keyOf(claim), () => []).push(defined(rowId));
    }
  }
}
await connection.close();

/** As the source spells it, so that the plain files teach the same name. */
function nameOf(key: string): string {
  const symbol = codebase.symbol(key);
  if (symbol === undefined) return key;
  return codebase.symbol(symbol.parentKey) ? `${nameOf(symbol.parentKey)}.${symbol.name}` : symbol.name;
}

const files = codebase.files.filter(isTaught);
const symbols = files.flatMap(({ path }) => codebase.symbolsIn(path));
const taught = new Set([...files.map(({ path }) => path), ...symbols.map(({ key }) => key)]);
// A member's name gives its class away.
const definitions = symbols
  .filter(({ parentKey }) => codebase.file(parentKey))
  .map(({ parentKey, key }): Edge => ({ kind: "CONTAINS", from: parentKey, to: key }));
const edges = [...codebase.edges, ...definitions].filter(({ from, to }) => taught.has(from) && taught.has(to));
const holdout = holdoutOf(settings);
const ownFilters = kinds.flatMap(({ filters }) => filters.map(({ name }) => name));
const teacherChecks = settings.teaching ? kinds.flatMap(({ ownChecks = [] }) => ownChecks) : [];

console.log(
  JSON.stringify({
    title: titleOf(codebase),
    files: Object.fromEntries(files.map(({ path }) => [path, codebase.text(path)])),
    filters: unique([...ownFilters, ...teacherChecks, ...Object.values(lastPassChecks)]),
    relations: edges.map((edge) => ({
      kind: edge.kind,
      source: nameOf(edge.from),
      target: nameOf(edge.to),
      heldOut: holdout.hasEdge(edge),
      statedBy: statedBy.get(keyOf(edge)) ?? [],
    })),
  }),
);
