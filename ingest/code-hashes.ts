import { readFileSync } from "node:fs";

/** Hashes of the built code, which scripts/build.mjs writes. They tell what another version stored from our own. */
export const codeHashes = JSON.parse(readFileSync(new URL("../code-hashes.json", import.meta.url), "utf8")) as {
  /** Covers all that decides a file's facts. */
  readonly extractor: string;
  /** Covers all that decides a dataset's samples. */
  readonly synthesis: string;
  /** Covers all that decides the marks of an answer. */
  readonly evaluation: string;
};
