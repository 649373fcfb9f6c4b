import type { ExportSettings, ReasoningLayout } from "../../../model/settings/export.js";
import type { ChatBody, DocumentBody, PairBody } from "../../rows.js";
import type { Columns } from "../columns.js";
import type { Stage } from "../stage.js";

/** What one training program takes. */
export interface Trainer {
  readonly title: string;
  readonly formats: readonly ExportSettings["format"][];
  /** The layouts whose traces it would not lose. */
  readonly layouts: readonly ReasoningLayout[];
  /** Absent: it has no such stage. */
  readonly cpt?: RowFormat<DocumentBody>;
  readonly sft: RowFormat<ChatBody>;
  readonly dpo: RowFormat<PairBody>;
  /** The text of its configs, by their names in the training folder. */
  files(stages: readonly Stage[], student: string): Record<string, string>;
  /** Markdown for the card. */
  instructions(stages: readonly Stage[]): string;
}

export interface RowFormat<Body> {
  columns(message: Columns): Columns;
  row(body: Body, label: Label): object;
}

/** Leads from a row of a mix back to its sample. */
export interface Label {
  readonly id: string;
  readonly origin: string;
}

export const labelColumns: Columns = { id: "string", origin: "string" };

export const labelledDocuments: RowFormat<DocumentBody> = {
  columns: () => ({ ...labelColumns, text: "string" }),
  row: (body, label) => ({ ...label, ...body }),
};
