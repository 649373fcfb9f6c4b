import type { GraphFile } from "../../model/graph.js";
import type { FileFacts } from "../facts.js";

/** A stored file as the resolver needs it. Code has `facts`, a manifest has `text`, and documentation has neither. */
export interface ResolverInput extends Pick<
  GraphFile,
  "path" | "language" | "role" | "inFocus" | "hash" | "lineCount"
> {
  readonly facts?: FileFacts;
  readonly text?: string;
}
