import { checkCode, type CheckResult, MAX_SNIPPET_LENGTH } from "../../ingest/check/check.js";
import type { Codebase } from "../../ingest/codebase.js";
import type { Snippet } from "../../model/sample.js";
import type { Filter } from "../kind.js";

const results = new WeakMap<Snippet, Promise<CheckResult>>();

/** Code that a sample gives as right may use only what the library has. */
export const apiCheck: Filter = {
  name: "api-check",
  async judge({ codebase }, { assertedCode = [] }) {
    for (const snippet of assertedCode) {
      if (snippet.code.length > MAX_SNIPPET_LENGTH) {
        return { kind: "rejected", reason: "TOO_LONG", detail: "Its code is longer than the checker takes." };
      }
      const [problem] = (await checkSnippet(codebase, snippet)).problems;
      if (problem !== undefined) return { kind: "rejected", reason: "UNKNOWN_API", detail: problem.message };
    }
    return undefined;
  },
};

/** Checks each snippet object once, however often its draft is screened. */
export function checkSnippet(codebase: Codebase, snippet: Snippet): Promise<CheckResult> {
  const result = results.get(snippet) ?? codebase.resolver().then((resolver) => checkCode(resolver, snippet));
  results.set(snippet, result);
  return result;
}
