import type { Content, Folder } from "../../model/sample.js";

/** The stage of training that takes each shape of row, in the order that they run. */
export const stageNames = { document: "cpt", chat: "sft", preference: "dpo" } as const;
export type StageName = (typeof stageNames)[Content["shape"]];

/** A folder of the export, or the user's general-domain files. */
export type Origin = Folder | "general";

/** What a stage's mix holds. */
export interface Stage {
  readonly name: StageName;
  readonly paths: readonly string[];
  readonly rows: number;
  readonly tokens: number;
  readonly longestTokens: number;
  /** No tokenizer makes more tokens of a row than it has bytes. */
  readonly longestBytes: number;
  /** The tokens of rows whose answers write code. */
  readonly codeTokens: number;
  readonly parts: readonly StagePart[];
}

export interface StagePart {
  readonly origin: Origin;
  readonly rows: number;
  readonly tokens: number;
  /** The rows that were left out, to meet a share or for being longer than the window. */
  readonly unusedRows: number;
}

export const TRAINING = "training";

export function stageFolder(name: StageName): string {
  return `${TRAINING}/${name}`;
}
