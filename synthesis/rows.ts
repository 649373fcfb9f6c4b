import { groupBy } from "../model/collections.js";
import { defined } from "../model/errors.js";
import type { Content, Reply, Sample } from "../model/sample.js";
import type { ReasoningLayout } from "../model/settings/export.js";
import type { Database } from "../store/database.js";
import { readTexts } from "../store/graph/texts.js";
import { joinParts, quotedTexts } from "./content.js";

/** One line of a kind's file. */
export type Row = RowBody & {
  readonly id: string;
  readonly repository: string;
  readonly files: readonly string[];
  readonly meta: string;
};

export type RowBody = DocumentBody | ChatBody | PairBody;

export interface DocumentBody {
  readonly text: string;
}

export interface ChatBody {
  readonly messages: readonly Message[];
}

export type PairBody = Readonly<Record<"prompt" | "chosen" | "rejected", readonly Message[]>>;

export interface Message {
  readonly role: "system" | "user" | "assistant";
  readonly content: string;
  readonly reasoning_content?: string;
  readonly thinking?: string;
}

/** Stored texts, by their hash. */
export type Texts = ReadonlyMap<string, string>;

export const rowFields = ["repository", "rowId", "files", "meta", "content"] as const;
export type RowSource = Pick<Sample, (typeof rowFields)[number]>;

/** The key of a message that holds the trace, in the layouts that have one. */
export const traceKeys: Partial<Record<ReasoningLayout, keyof Message>> = {
  field: "reasoning_content",
  thinking: "thinking",
};

/** The row of each sample, or nothing for one that never had a draft. */
export async function readRows(database: Database, samples: readonly RowSource[]): Promise<(Row | undefined)[]> {
  const { contents, texts } = await readContents(database, samples);
  return samples.map((sample) => {
    const content = contents.get(sample);
    return content && rowOf(sample, bodyOf(content, texts, "inline"));
  });
}

/** The content of each sample that has any, with the texts that they quote. */
export async function readContents<Source extends RowSource>(
  database: Database,
  samples: readonly Source[],
): Promise<{ contents: Map<Source, Content>; texts: Texts }> {
  const contents = new Map<Source, Content>();
  for (const sample of samples) {
    if (sample.content !== undefined) contents.set(sample, JSON.parse(sample.content) as Content);
  }
  const texts = new Map<string, string>();
  for (const [repository, entries] of groupBy(contents, ([sample]) => sample.repository)) {
    const hashes = entries.flatMap(([, content]) => quotedTexts(content));
    if (hashes.length === 0) continue;
    for (const [hash, text] of await readTexts(database, repository, hashes)) texts.set(hash, text);
  }
  return { contents, texts };
}

export function rowOf({ rowId, repository, files = [], meta }: RowSource, body: RowBody): Row {
  return { id: defined(rowId), repository, files, meta: defined(meta), ...body };
}

/** `rewrite` sees each text before any think tag is put around it. */
export function bodyOf(
  content: Content,
  texts: Texts,
  layout: ReasoningLayout,
  rewrite = (text: string): string => text,
): RowBody {
  if (content.shape === "document") return { text: rewrite(joinParts(content.parts, texts)).toWellFormed() };
  const reply = ({ answer, reasoning }: Reply): Message =>
    messageOf("assistant", { answer: rewrite(answer), reasoning: reasoning && rewrite(reasoning) }, layout);
  const question = messageOf("user", { answer: rewrite(content.prompt) }, layout);
  if (content.shape === "chat") return { messages: [question, reply(content)] };
  return { prompt: [question], chosen: [reply(content.chosen)], rejected: [reply(content.rejected)] };
}

/** Every message of a layout has the same keys, since a loader fixes their types from the first rows. */
export function messageOf(role: Message["role"], reply: Reply, layout: ReasoningLayout): Message {
  const answer = reply.answer.toWellFormed();
  const reasoning = reply.reasoning?.toWellFormed() ?? "";
  const traceKey = traceKeys[layout];
  if (traceKey !== undefined) return { role, content: answer, [traceKey]: reasoning };
  return { role, content: reasoning && layout === "inline" ? `<think>\n${reasoning}\n</think>\n\n${answer}` : answer };
}
