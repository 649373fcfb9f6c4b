import { checkName } from "../../../ingest/check/names.js";
import { languageOf } from "../../../ingest/languages/index.js";
import { unique } from "../../../model/collections.js";
import type { Filter } from "../../kind.js";
import { withoutCodeBlocks } from "../../markdown.js";
import type { Rejection } from "../../teacher/types.js";
import { fileOf, inlineCode, mention } from "../naming.js";

const hiddenModule = /[./](?:_[a-z]|(?:internal|detail|private)\b)/;
const qualifiedName = /(?<![\w./:])[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)+/g;

/** `api-check` reads code. This catches `library.invented` in the prose of a task, a trace or an answer. */
export const namesInProse: Filter = {
  name: "names-in-prose",
  async judge({ codebase }, { content, verified, files: [path = ""] }) {
    const language = codebase.file(path)?.language;
    if (content.shape !== "chat" || verified !== "names" || language === undefined) return undefined;
    const texts = [content.prompt, content.reasoning ?? "", content.answer];
    const spans = texts.flatMap((text) => withoutCodeBlocks(text).match(/`[^`\n]+`/g) ?? []);
    for (const name of unique(spans.join(" ").match(qualifiedName) ?? [])) {
      // `library.py` is a file's name.
      if (languageOf(name)) continue;
      const [problem] = (await checkName(await codebase.resolver(), language, name)).problems;
      if (problem) return { kind: "rejected", reason: "UNKNOWN_NAME", detail: `In "${name}": ${problem.message}` };
    }
    return undefined;
  },
};

/** A teacher sees internals, and must not teach a user to import them. */
export const publicOnly: Filter = {
  name: "public-only",
  judge({ codebase }, { teaches = [], assertedCode = [] }) {
    for (const symbol of teaches.flatMap((key) => codebase.symbol(key) ?? [])) {
      const { path, moduleName = "" } = fileOf(codebase, symbol);
      // A member of a hidden class is left alone: a public function may well return one.
      if (symbol.parentKey !== path) continue;
      if (!symbol.publicName) return notPublic(mention(symbol));
      const isHidden = moduleName !== symbol.publicModule && hiddenModule.test(moduleName);
      if (isHidden && assertedCode.some(({ code }) => code.includes(moduleName)))
        return notPublic(inlineCode(moduleName));
    }
    return undefined;
  },
};

function notPublic(name: string): Rejection {
  return { kind: "rejected", reason: "NOT_PUBLIC", detail: `${name} is not public.` };
}
