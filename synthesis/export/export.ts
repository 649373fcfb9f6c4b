import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sum, unique } from "../../model/collections.js";
import { defined, UserError } from "../../model/errors.js";
import type { Supervision } from "../../model/job.js";
import { paced } from "../../model/paced.js";
import type { Content, Folder } from "../../model/sample.js";
import type { ExportSettings } from "../../model/settings/export.js";
import { isBuiltInTokenizer } from "../../model/settings/synthesis.js";
import type { Database } from "../../store/database.js";
import { joinParts } from "../content.js";
import { codeBlocks } from "../markdown.js";
import { bodyOf, readContents, type RowBody, rowOf, type Texts } from "../rows.js";
import { loadTokenizer } from "../tokens.js";
import { datasetCard } from "./card.js";
import { controlTokenEscaper } from "./control-tokens.js";
import { CARD, REPORT, replaceExport, sha256Of } from "./folder.js";
import { KindFiles } from "./kind-files.js";
import { type MixContext, Mixer } from "./mixer.js";
import { type ExportContents, reportOf } from "./report.js";
import { withRepositoryTokens } from "./repository-tokens.js";
import { checkExportSettings, layoutOf } from "./settings.js";
import { checkSplitsAgree, exclusionOf, keptSamples, readSources, type Source } from "./sources.js";
import { Spool } from "./spool.js";
import { stageNames, TRAINING } from "./stage.js";
import { trainers } from "./trainers/index.js";

export interface ExportRequest {
  /** Their ids. */
  readonly datasets: readonly string[];
  /** An absolute path. */
  readonly out: string;
  readonly settings: ExportSettings;
}

export interface ExportResult extends ExportContents {
  readonly out: string;
}

interface ExportContext extends MixContext, Supervision {
  readonly database: Database;
}

/** Writes the kept samples of some datasets as one folder, which appears whole or not at all. */
export async function exportDatasets(
  database: Database,
  { datasets, out, settings }: ExportRequest,
  { signal, report }: Supervision,
): Promise<ExportResult> {
  await checkExportSettings(settings);
  const [first, ...others] = await readSources(database, datasets);
  const sources = [defined(first, "a dataset"), ...others] as const;
  checkSplitsAgree(sources);
  const escape = controlTokenEscaper(await controlTokensOf(sources), settings);

  return replaceExport(out, async (staging, scratch) => {
    const spool = new Spool(scratch);
    try {
      const context = { database, sources, settings, spool, escape, signal, report };
      const contents = await writeRows(context, staging);
      await describe(context, staging, contents);
      return { out, ...contents };
    } finally {
      spool.close();
    }
  });
}

async function controlTokensOf(sources: readonly Source[]): Promise<string[]> {
  const files = unique(sources.map(({ settings }) => settings.tokenizer)).filter((name) => !isBuiltInTokenizer(name));
  return (await Promise.all(files.map(loadTokenizer))).flatMap(({ controlTokens = [] }) => controlTokens);
}

async function writeRows(context: ExportContext, staging: string): Promise<ExportContents> {
  const { database, sources, settings, signal, report } = context;
  const files = new KindFiles(staging, settings);
  const mixer = new Mixer(context);
  const excludedFor: Record<string, number> = {};
  const total = sum(sources, (source) => sum(source.report.kinds, ({ kept }) => kept));
  let done = 0;

  for await (const page of keptSamples(database, sources)) {
    const wanted = page.filter((sample) => {
      const reason = exclusionOf(sample, settings);
      if (reason !== undefined) excludedFor[reason] = (excludedFor[reason] ?? 0) + 1;
      return reason === undefined;
    });
    const { contents, texts } = await readContents(database, wanted);
    for await (const [sample, content] of paced(contents, signal)) {
      const [origin, split, tokens] = [defined(sample.folder), defined(sample.split), defined(sample.tokens)];
      const { quoted, escaped } = bodiesOf(context, origin, content, texts);
      const row = rowOf(sample, quoted);
      files.add(origin, split, row, tokens);
      if (split !== "train") continue;
      const candidate = { id: row.id, origin, tokens, writesCode: writesCode(origin, content) };
      mixer.offer(stageNames[content.shape], candidate, escaped);
    }
    signal.throwIfAborted();
    report({ stage: "exporting", done: (done += page.length), total });
  }
  if (done !== total) throw new UserError("CONFLICT", "A dataset changed while it was exported. Export it again.");

  const outputs = files.finish();
  if (outputs.length === 0) throw nothingLeft(sources, excludedFor);
  report({ stage: "mixing", done: 0 });
  return { outputs, excludedFor, stages: await mixer.write(staging) };
}

/** A kind's folder quotes the source exactly, unless it has control tokens of its own to be told from the source's. */
function bodiesOf(
  { settings, escape }: ExportContext,
  folder: Folder,
  content: Content,
  texts: Texts,
): Record<"quoted" | "escaped", RowBody> {
  const { repositoryTokens } = settings;
  if (folder === "cpt" && content.shape === "document" && repositoryTokens !== "none") {
    const text = withRepositoryTokens(repositoryTokens, content.parts, (parts) => escape(joinParts(parts, texts)));
    const body = { text: text.toWellFormed() };
    return { quoted: body, escaped: body };
  }
  const layout = layoutOf(settings);
  return { quoted: bodyOf(content, texts, layout), escaped: bodyOf(content, texts, layout, escape) };
}

/** An import line or a signature that answers a `single_hop` question is recalled, not written. */
function writesCode(folder: Folder, content: Content): boolean {
  return content.shape === "chat" && folder !== "single_hop" && codeBlocks(content.answer).length > 0;
}

function nothingLeft(sources: readonly Source[], excludedFor: ExportContents["excludedFor"]): UserError {
  const excluded = Object.keys(excludedFor).join(", ");
  if (excluded) return new UserError("INVALID_INPUT", `There is nothing to export: every sample is ${excluded}.`);
  const reasons = sources
    .flatMap(({ report }) => report.kinds)
    .flatMap(({ rejectedFor, failedFor }) => Object.keys({ ...failedFor, ...rejectedFor }));
  const cause = reasons.length === 0 ? "the chosen kinds found nothing to teach" : unique(reasons).join(", ");
  return new UserError("INVALID_INPUT", `There is nothing to export, since no sample was kept: ${cause}.`);
}

/** Writes the configs, the card and the report. */
async function describe(
  { sources, settings }: ExportContext,
  staging: string,
  contents: ExportContents,
): Promise<void> {
  const { outputs, stages } = contents;
  const report = reportOf(sources, settings, contents);
  const files: Record<string, string> = {};
  for (const path of [...outputs, ...stages].flatMap(({ paths }) => paths)) {
    files[path] = await sha256Of(join(staging, path));
  }
  const configs = stages.length > 0 ? trainers[settings.trainer].files(stages, settings.student) : {};
  const texts = Object.entries(configs).map(([name, text]) => [`${TRAINING}/${name}`, text] as const);
  for (const [path, text] of [...texts, [CARD, datasetCard(report, files)] as const]) {
    await writeFile(join(staging, path), text);
    files[path] = await sha256Of(join(staging, path));
  }
  await writeFile(join(staging, REPORT), `${JSON.stringify({ generator: "repotutor", files, ...report }, null, 2)}\n`);
}
