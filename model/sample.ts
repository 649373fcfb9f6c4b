import type { EdgeKind } from "./graph.js";

export const kindNames = [
  "cpt",
  "single_hop",
  "compositional",
  "utilization",
  "locate",
  "architecture",
  "contrast",
] as const;
export type KindName = (typeof kindNames)[number];

/** The folders of an export, each with its one row shape. */
export const folderShapes = {
  cpt: "document",
  single_hop: "chat",
  compositional: "chat",
  utilization: "chat",
  locate: "chat",
  architecture: "document",
  architecture_sft: "chat",
  contrast: "preference",
  contrast_sft: "chat",
} as const satisfies Record<string, Content["shape"]>;
export type Folder = keyof typeof folderShapes;

/** What a kind proposes as a sample. */
export interface Draft {
  readonly folder: Folder;
  readonly content: Content;
  /** The paths that it shows or teaches, in order of appearance, repeats included. */
  readonly files: readonly string[];
  /** Keys of the symbols that it names. */
  readonly symbols: readonly string[];
  /** Every edge that it states or denies. */
  readonly claims: readonly Claim[];
  readonly verified: Verification;
  /** Keys of the symbols that its answer's code uses. */
  readonly teaches?: readonly string[];
  /** Keys of the tests that it was made from, or shows. */
  readonly tests?: readonly string[];
  /** Generated code that it asserts to be right, for the API checker: never a negative or a wrong side. */
  readonly assertedCode?: readonly Snippet[];
  /** Joins `verified` in the row's `meta`. */
  readonly meta?: Readonly<Record<string, unknown>>;
}

export type Content = Document | Chat | Preference;

export interface Document {
  readonly shape: "document";
  /** Joined with nothing between them. */
  readonly parts: readonly (string | Span)[];
}

export interface Chat extends Reply {
  readonly shape: "chat";
  readonly prompt: string;
}

export interface Preference {
  readonly shape: "preference";
  readonly prompt: string;
  readonly chosen: Reply;
  readonly rejected: Reply;
}

export interface Reply {
  readonly reasoning?: string;
  readonly answer: string;
}

/** `text.slice(start, end)` of the stored text with this hash. */
export interface Span {
  readonly hash: string;
  readonly start: number;
  readonly end: number;
}

export interface Snippet {
  readonly language: string;
  readonly code: string;
}

/** `from` and `to` are symbol keys or file paths. */
export interface Claim {
  readonly kind: EdgeKind | "CONTAINS";
  readonly from: string;
  readonly to: string;
  readonly holds: boolean;
}

/** How far a sample was checked, weakest first. */
export const verifications = ["graph", "names", "compiled", "executed"] as const;
export type Verification = (typeof verifications)[number];

export const splits = ["train", "test"] as const;
export type Split = (typeof splits)[number];

export const verdicts = ["kept", "rejected", "failed"] as const;
export type Verdict = (typeof verdicts)[number];

/** The account of one planned sample. Its fields are the properties of a `Sample` node. */
export interface Sample {
  /** A hash of its dataset, its item and its draft, so a refresh that makes it again keeps its id. */
  readonly id: string;
  /** The repository's name, and the dataset's id. */
  readonly repository: string;
  readonly dataset: string;
  readonly kind: KindName;
  /** The key of the planned item that it came from. */
  readonly item: string;
  /** The item's place in its kind's plan, then the sample's place among the item's. */
  readonly position: number;
  readonly ordinal: number;
  /** The dataset's `revision` and `program` when it was given that place. */
  readonly revision: string;
  readonly program: string;
  /** Whether a later ingest changed what it rests on. */
  readonly stale: boolean;
  readonly verdict: Verdict;
  /** Why it was rejected or failed: one of a few fixed words, such as `DUPLICATE`. */
  readonly reason?: string;
  readonly detail?: string;

  // The rest is absent if the item ended before there was a draft.
  /** A hash of the draft: the `id` of the exported row. */
  readonly rowId?: string;
  readonly folder?: Folder;
  readonly split?: Split;
  readonly tokens?: number;
  readonly verified?: Verification;
  /** JSON of `Content`. */
  readonly content?: string;
  readonly files?: readonly string[];
  /** JSON: the exported row's `meta`. */
  readonly meta?: string;
  /** JSON of `Provenance`. */
  readonly provenance?: string;
  /** What the last pass compares: a hash of the duplicate key, and MinHash bands where the kind asks. */
  readonly fingerprint?: string;
}

/** What a sample rests on. It is stale when a hash changes or a claim fails. */
export interface Provenance extends Pick<Draft, "symbols" | "claims" | "teaches" | "tests"> {
  /** The hash of each source file, by path. */
  readonly sources: Readonly<Record<string, string>>;
  /** A hash of what it rests on outside those files. */
  readonly surroundings: string;
}
