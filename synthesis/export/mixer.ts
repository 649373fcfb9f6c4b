import { compareText, getOrCreate, groupBy, sum } from "../../model/collections.js";
import { UserError } from "../../model/errors.js";
import { digest, shuffled } from "../../model/hash.js";
import { paced } from "../../model/paced.js";
import type { ExportSettings } from "../../model/settings/export.js";
import { CHAT_OVERHEAD } from "../content.js";
import { messageOf, type RowBody } from "../rows.js";
import { loadTokenizer } from "../tokens.js";
import { messageColumns } from "./columns.js";
import { type GeneralRow, generalRows, type GeneralStage, isTrainable } from "./general.js";
import { type Candidate, tokensOf, withCodeShare, withShares } from "./mix.js";
import { hasSupervisedShares, layoutOf } from "./settings.js";
import { shardWriter } from "./shards.js";
import type { Source } from "./sources.js";
import type { Place, Spool } from "./spool.js";
import { type Origin, type Stage, stageFolder, type StageName, stageNames } from "./stage.js";
import { trainers } from "./trainers/index.js";
import type { RowFormat } from "./trainers/trainer.js";

export interface MixContext {
  readonly sources: readonly [Source, ...Source[]];
  readonly settings: ExportSettings;
  readonly spool: Spool;
  readonly escape: (text: string) => string;
  readonly signal: AbortSignal;
}

interface MixRow extends Candidate {
  readonly id: string;
  readonly origin: Origin;
  readonly place: Place;
}

const CODE_SHARE_WITH_TEACHER = 0.5;

/** Gathers the training rows, and writes one shuffled mix for each stage. */
export class Mixer {
  private readonly offered = new Map<StageName, MixRow[]>();

  constructor(private readonly context: MixContext) {}

  offer(stage: StageName, row: Omit<MixRow, "place">, body: RowBody): void {
    getOrCreate(this.offered, stage, () => []).push({ ...row, place: this.context.spool.put(body) });
  }

  async write(root: string): Promise<Stage[]> {
    const { settings, spool, signal } = this.context;
    const stages: Stage[] = [];
    for (const name of Object.values(stageNames)) {
      const format: RowFormat<RowBody> | undefined = trainers[settings.trainer][name];
      const offered = this.offered.get(name) ?? [];
      const own = format ? this.choose(name, offered) : [];
      if (format === undefined || own.length === 0) continue;
      const general = name === "dpo" ? { rows: [], unusable: 0 } : await this.generalFor(name, tokensOf(own));
      // Not in the order of choosing, or the rows of a trimmed folder would all come first.
      const rows = this.shuffle([...own, ...general.rows], "order");

      const columns = format.columns(messageColumns(layoutOf(settings)));
      const writer = shardWriter(root, `${stageFolder(name)}/train`, columns, settings);
      for await (const { id, origin, place } of paced(rows, signal)) {
        writer.add(format.row(spool.get(place), { id, origin }));
      }
      stages.push({
        name,
        paths: writer.finish(),
        ...figuresOf(rows, [...offered, ...general.rows], general.unusable),
      });
    }
    return stages;
  }

  private choose(stage: StageName, offered: readonly MixRow[]): readonly MixRow[] {
    const { settings, sources } = this.context;
    const rows = withShares(this.shuffle(offered, "choice"), settings.shares);
    if (stage !== "sft" || rows.length === 0 || hasSupervisedShares(settings)) return rows;
    if (rows.some(({ writesCode }) => writesCode)) {
      const hadTeacher = sources.some((source) => source.settings.teaching);
      return withCodeShare(rows, settings.codeShare ?? (hadTeacher ? CODE_SHARE_WITH_TEACHER : 0));
    }
    if (!settings.codeShare) return rows;
    throw new UserError("INVALID_INPUT", "No answer writes code, so codeShare cannot be met.", ["codeShare"]);
  }

  /** Reads no further into the user's files than their share needs. */
  private async generalFor(stage: GeneralStage, ownTokens: number): Promise<{ rows: MixRow[]; unusable: number }> {
    const { settings, sources, spool, signal } = this.context;
    const { files, share } = settings.general[stage];
    const rows: MixRow[] = [];
    let unusable = 0;
    if (files.length === 0 || share === 0) return { rows, unusable };

    const { count } = await loadTokenizer(sources[0].settings.tokenizer);
    const window = Math.max(...sources.map((source) => source.settings.window));
    const wanted = Math.ceil((ownTokens * share) / (1 - share));
    let found = 0;
    for await (const row of generalRows(stage, files)) {
      signal.throwIfAborted();
      const body = this.bodyOf(row);
      const tokens = lengthOf(body, count);
      if (tokens > window || !isTrainable(row)) {
        unusable++;
        continue;
      }
      const id = digest("general", rows.length, JSON.stringify(body));
      rows.push({ id, origin: "general", tokens, writesCode: false, place: spool.put(body) });
      if ((found += tokens) >= wanted) return { rows, unusable };
    }
    const skipped =
      unusable > 0 ? `, besides ${unusable} rows that are empty, not plain chats, or over ${window} tokens` : "";
    const problem = `A share of ${share} of the ${stage} stage takes ${wanted} general tokens, and the files have ${found}`;
    throw new UserError("INVALID_INPUT", `${problem}${skipped}. Add files, or lower the share.`, ["general", stage]);
  }

  private bodyOf(row: GeneralRow): RowBody {
    const { escape, settings } = this.context;
    if ("text" in row) return { text: escape(row.text).toWellFormed() };
    const messages = row.turns.map(({ role, answer, reasoning = "" }) =>
      messageOf(role, { answer: escape(answer), reasoning: escape(reasoning) }, layoutOf(settings)),
    );
    return { messages };
  }

  private shuffle(rows: readonly MixRow[], purpose: string): MixRow[] {
    return shuffled(rows, this.context.sources[0].settings.seed, ({ id }) => `${purpose} ${id}`);
  }
}

function lengthOf(body: RowBody, count: (text: string) => number): number {
  if (!("messages" in body)) return "text" in body ? count(body.text) : 0;
  return sum(body.messages, ({ content, reasoning_content, thinking }) => {
    return CHAT_OVERHEAD / 2 + count(content) + count(reasoning_content ?? thinking ?? "");
  });
}

function figuresOf(rows: MixRow[], offered: MixRow[], unusable: number): Omit<Stage, "name" | "paths"> {
  const taken = groupBy(rows, ({ origin }) => origin);
  const parts = Array.from(
    groupBy(offered, ({ origin }) => origin),
    ([origin, { length }]) => {
      const part = taken.get(origin) ?? [];
      const unusedRows = origin === "general" ? unusable : length - part.length;
      return { origin, rows: part.length, tokens: tokensOf(part), unusedRows };
    },
  );
  return {
    rows: rows.length,
    tokens: tokensOf(rows),
    longestTokens: rows.reduce((most, { tokens }) => Math.max(most, tokens), 0),
    longestBytes: rows.reduce((most, { place }) => Math.max(most, place.bytes), 0),
    codeTokens: tokensOf(rows.filter(({ writesCode }) => writesCode)),
    parts: parts.sort((a, b) => compareText(a.origin, b.origin)),
  };
}
