import { groupBy, unique } from "../../../../model/collections.js";
import { FactsBuilder } from "../../../facts-builder.js";
import { FILE_SCOPE } from "../../../facts.js";
import type { FileFacts, ScopeId } from "../../../facts.js";
import { diagnose } from "../../../syntax/diagnostics.js";
import type { Parse } from "../../../syntax/parser.js";
import { ROOT } from "../../../syntax/tree.js";
import { preprocess } from "../preprocess/index.js";
import { readDirectives } from "./directives.js";
import { Docs } from "./docs.js";
import { readValue } from "./expressions.js";
import type { Reader } from "./reader.js";
import { visit } from "./visit.js";

export function extract({ text: source }: { readonly text: string }, parse: Parse): FileFacts {
  const preprocessed = preprocess(source);
  const reader: Reader = {
    tree: parse(preprocessed.text),
    facts: new FactsBuilder(),
    source,
    preprocessed,
    docs: new Docs(preprocessed.comments),
    macroUses: new Map(preprocessed.macroUses.map((use) => [use.name.start, use])),
    locals: new Set(),
    visit: (node, place) => visit(reader, node, place),
    value: (node, scope) => readValue(reader, node, scope),
  };
  readDirectives(reader);
  visit(reader, ROOT, { scope: FILE_SCOPE, isLocal: false, traits: [] });
  noteErasedCode(reader);
  return reader.facts.finish(diagnose(reader.tree));
}

/** What the parser was not shown may still declare names and make calls. */
function noteErasedCode({ facts, preprocessed }: Reader): void {
  const { macroUses, unreadCalls } = preprocessed;
  if (macroUses.length + unreadCalls.length === 0) return;
  const bodyAt: ScopeId[] = [];
  // A definition comes before those inside it, so the innermost is written last.
  for (const { body, lines } of facts.definitions) {
    if (body !== undefined && lines !== undefined)
      for (let line = lines[0]; line <= lines[1]; line++) bodyAt[line] = body;
  }
  for (const { name, role } of macroUses) {
    if (role === "declarations") facts.scope(bodyAt[name.line] ?? FILE_SCOPE).open = true;
  }
  for (const [line, calls] of groupBy(unreadCalls, (call) => call.line)) {
    const scope = bodyAt[line] ?? FILE_SCOPE;
    if (facts.scope(scope).kind !== "function") continue;
    for (const name of unique(calls.map(({ text }) => text))) {
      const callee = facts.addExpression({ kind: "member", object: facts.addOperation("unread", []), name });
      facts.addReference("call", facts.addExpression({ kind: "call", callee, spread: true }), scope, line);
    }
  }
}
