import { appendFile, mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { compareText, groupBy, sum, unique } from "../../model/collections.js";
import type { Dataset, DatasetReport, Output } from "../../model/dataset.js";
import { defined, UserError } from "../../model/errors.js";
import type { Supervision } from "../../model/job.js";
import { folderShapes, splits } from "../../model/sample.js";
import type { Folder } from "../../model/sample.js";
import type { ExportSettings } from "../../model/settings/export.js";
import type { Database } from "../../store/database.js";
import { requireDataset } from "../../store/datasets/datasets.js";
import { readSamples } from "../../store/datasets/samples.js";
import { prepareRows, rowFields } from "../rows.js";
import { datasetCard } from "./card.js";
import type { ExportedDataset } from "./card.js";
import { CARD, dataPath, REPORT, replaceExport, sha256Of } from "./folder.js";
import type { Manifest } from "./folder.js";

export interface ExportRequest {
  /** Their ids. */
  readonly datasets: readonly string[];
  /** An absolute path. */
  readonly out: string;
  readonly settings: ExportSettings;
}

export interface ExportResult {
  readonly out: string;
  readonly outputs: readonly Output[];
}

interface Source {
  readonly dataset: Dataset;
  readonly report: DatasetReport;
}

/** Rows wait in memory until there are this many characters of them. */
const WRITE_SIZE = 4_000_000;

/** Writes the kept samples of some datasets as one folder, which appears whole or not at all. */
export async function exportDatasets(
  database: Database,
  { datasets, out, settings }: ExportRequest,
  supervision: Supervision,
): Promise<ExportResult> {
  const sources = await Promise.all(unique(datasets).map((id) => readySource(database, id)));
  sources.sort((a, b) => compareText(a.dataset.repository, b.dataset.repository));
  const outputs = mergeOutputs(sources);
  if (outputs.length === 0) throw nothingKept(sources);

  await replaceExport(out, async (staging) => {
    const total = sum(outputs, ({ rows }) => rows);
    let done = 0;
    for await (const lines of linesOf(database, sources, settings)) {
      supervision.signal.throwIfAborted();
      for (const [file, rows] of groupBy(lines, ([target]) => target)) {
        await mkdir(dirname(join(staging, file)), { recursive: true });
        await appendFile(join(staging, file), rows.map(([, line]) => line).join(""));
      }
      supervision.report({ stage: "exporting", done: (done += lines.length), total });
    }
    if (done !== total) throw new UserError("CONFLICT", "A dataset changed while it was exported. Export it again.");
    await describe(staging, sources, outputs, settings);
  });
  return { out, outputs };
}

async function readySource(database: Database, id: string): Promise<Source> {
  const dataset = await requireDataset(database, id);
  if (dataset.report === undefined) {
    throw new UserError("CONFLICT", `Dataset ${id} is not finished. Resume its job, or run the same command again.`);
  }
  return { dataset, report: JSON.parse(dataset.report) as DatasetReport };
}

function nothingKept(sources: readonly Source[]): UserError {
  const reasons = sources
    .flatMap(({ report }) => report.kinds)
    .flatMap(({ rejectedFor, failedFor }) => Object.keys({ ...failedFor, ...rejectedFor }));
  const cause = reasons.length === 0 ? "the chosen kinds found nothing to teach" : unique(reasons).join(", ");
  return new UserError("INVALID_INPUT", `There is nothing to export, since no sample was kept: ${cause}.`);
}

function mergeOutputs(sources: readonly Source[]): Output[] {
  const all = sources.flatMap(({ report }) => report.kinds.flatMap(({ outputs }) => outputs));
  return (Object.keys(folderShapes) as Folder[]).flatMap((folder) =>
    splits.flatMap((split) => {
      const parts = all.filter((output) => output.folder === folder && output.split === split);
      if (parts.length === 0) return [];
      const rows = sum(parts, (part) => part.rows);
      const tokens = sum(parts, (part) => part.tokens);
      return { folder, split, rows, tokens, longestTokens: Math.max(...parts.map((part) => part.longestTokens)) };
    }),
  );
}

/** Each kept sample's line with the file that it goes in, a few megabytes at a time. */
async function* linesOf(
  database: Database,
  sources: readonly Source[],
  { reasoning }: ExportSettings,
): AsyncGenerator<[file: string, line: string][]> {
  const sets = sources.flatMap(({ dataset, report }) =>
    report.kinds.map(({ kind }) => ({ dataset: dataset.id, kind })),
  );
  let lines: [string, string][] = [];
  let size = 0;
  for (const set of sets) {
    for await (const page of readSamples(database, set, [...rowFields, "verdict", "folder", "split"])) {
      const kept = page.filter(({ verdict }) => verdict === "kept");
      const rowOf = await prepareRows(database, kept, reasoning);
      for (const sample of kept) {
        const line = `${JSON.stringify(rowOf(sample)).replace(/[\u0085\u2028\u2029]/g, escapeCharacter)}\n`;
        lines.push([dataPath(defined(sample.folder), defined(sample.split)), line]);
        if ((size += line.length) < WRITE_SIZE) continue;
        yield lines;
        lines = [];
        size = 0;
      }
    }
  }
  yield lines;
}

/** JSON allows some characters that Python's `splitlines` takes for line ends. */
function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Writes the card and the report. */
async function describe(
  staging: string,
  sources: readonly Source[],
  outputs: readonly Output[],
  settings: ExportSettings,
): Promise<void> {
  const datasets = sources.map(({ dataset: { repository, commit, settings }, report }): ExportedDataset => {
    return { repository, commit, settings: JSON.parse(settings) as unknown, ...report };
  });
  await writeFile(join(staging, CARD), datasetCard(datasets, outputs, settings));
  const manifest: Manifest = { generator: "repotutor", files: {} };
  for (const path of [CARD, ...outputs.map(({ folder, split }) => dataPath(folder, split))]) {
    manifest.files[path] = await sha256Of(join(staging, path));
  }
  await writeFile(join(staging, REPORT), `${JSON.stringify({ ...manifest, settings, outputs, datasets }, null, 2)}\n`);
}
