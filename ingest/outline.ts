import { groupBy } from "../model/collections.js";
import type { Location } from "../model/graph.js";
import { FILE_SCOPE } from "./facts.js";
import type { Definition, FileFacts, ScopeId } from "./facts.js";
import type { Language } from "./languages/language.js";

type Lines = Pick<Location, "startLine" | "endLine">;

/**
 * A file's signatures and docs, with no bodies. Given the locations of some of its symbols, shows only those,
 * their members, and the headers of what contains them.
 */
export function outlineOf(language: Language, facts: FileFacts, only?: readonly Lines[]): string {
  const isWanted = ({ lines }: Definition): boolean =>
    only === undefined ||
    (lines !== undefined && only.some(({ startLine, endLine }) => lines[0] <= endLine && startLine <= lines[1]));
  const shown = facts.definitions.filter((definition) => definition.signature !== undefined && isWanted(definition));
  const byScope = groupBy(shown, (definition) => enclosingBody(facts, definition.scope));

  const outlinesIn = (scope: ScopeId): string[] =>
    (byScope.get(scope) ?? []).map((definition) => {
      const { body, category } = definition;
      return language.outline(definition, body === undefined || category === "function" ? [] : outlinesIn(body));
    });
  return outlinesIn(FILE_SCOPE).join("\n\n");
}

function enclosingBody(facts: FileFacts, scope: ScopeId): ScopeId {
  const { kind, parent } = facts.scopes[scope] ?? {};
  return kind === "block" && parent !== undefined ? enclosingBody(facts, parent) : scope;
}

/** Indents every line that is not empty. */
export function indent(text: string, by: string): string {
  return text.replace(/^(?=.)/gm, by);
}
