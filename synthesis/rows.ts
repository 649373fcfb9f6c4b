import { groupBy } from "../model/collections.js";
import { defined } from "../model/errors.js";
import type { Content, Reply, Sample } from "../model/sample.js";
import type { ExportSettings } from "../model/settings/export.js";
import type { Database } from "../store/database.js";
import { readTexts } from "../store/graph/texts.js";
import { joinParts, quotedTexts } from "./content.js";

/** One line of an export. */
export type Row = RowBody & {
  readonly id: string;
  readonly repository: string;
  readonly files: readonly string[];
  readonly meta: string;
};

export type RowBody =
  | { readonly text: string }
  | { readonly messages: readonly Message[] }
  | { readonly prompt: readonly Message[]; readonly chosen: readonly Message[]; readonly rejected: readonly Message[] };

export interface Message {
  readonly role: "user" | "assistant";
  readonly content: string;
  readonly reasoning_content?: string;
}

export const rowFields = ["repository", "rowId", "files", "meta", "content"] as const;
type RowSource = Pick<Sample, (typeof rowFields)[number]>;
type Layout = ExportSettings["reasoning"];

/** The row of each sample, or nothing for one that never had a draft. */
export async function readRows(
  database: Database,
  samples: readonly RowSource[],
  layout: Layout = "inline",
): Promise<(Row | undefined)[]> {
  return samples.map(await prepareRows(database, samples, layout));
}

/** Fetches the text that the samples quote, so that their rows can be made one at a time. */
export async function prepareRows(
  database: Database,
  samples: readonly RowSource[],
  layout: Layout,
): Promise<(sample: RowSource) => Row | undefined> {
  const contents = new Map<RowSource, Content>();
  for (const sample of samples) {
    if (sample.content !== undefined) contents.set(sample, JSON.parse(sample.content) as Content);
  }
  const texts = new Map<string, string>();
  for (const [repository, entries] of groupBy(contents, ([sample]) => sample.repository)) {
    const hashes = entries.flatMap(([, content]) => quotedTexts(content));
    if (hashes.length === 0) continue;
    for (const [hash, text] of await readTexts(database, repository, hashes)) texts.set(hash, text);
  }
  return (sample) => {
    const content = contents.get(sample);
    if (content === undefined) return undefined;
    const { rowId, repository, files = [], meta } = sample;
    return { id: defined(rowId), repository, files, meta: defined(meta), ...bodyOf(content, texts, layout) };
  };
}

function bodyOf(content: Content, texts: ReadonlyMap<string, string>, layout: Layout): RowBody {
  if (content.shape === "document") return { text: joinParts(content.parts, texts).toWellFormed() };
  const question: Message = { role: "user", content: content.prompt.toWellFormed() };
  if (content.shape === "chat") return { messages: [question, messageOf(content, layout)] };
  return {
    prompt: [question],
    chosen: [messageOf(content.chosen, layout)],
    rejected: [messageOf(content.rejected, layout)],
  };
}

function messageOf(reply: Reply, layout: Layout): Message {
  const answer = reply.answer.toWellFormed();
  const reasoning = reply.reasoning?.toWellFormed();
  if (!reasoning || layout === "none") return { role: "assistant", content: answer };
  if (layout === "field") return { role: "assistant", content: answer, reasoning_content: reasoning };
  return { role: "assistant", content: `<think>\n${reasoning}\n</think>\n\n${answer}` };
}
