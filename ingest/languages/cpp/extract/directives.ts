import { FILE_SCOPE } from "../../../facts.js";
import type { ExpressionId, Trait } from "../../../facts.js";
import { calledNames } from "../preprocess/draft.js";
import type { Directive, Token } from "../preprocess/tokens.js";
import type { Reader } from "./reader.js";

const LONGEST_SHOWN_CONSTANT = 80;

export function readDirectives(reader: Reader): void {
  for (const directive of reader.preprocessed.directives) {
    if (directive.name === "define") readMacro(reader, directive);
    else if (/^(?:include|include_next|import)$/.test(directive.name)) readInclude(reader, directive);
  }
}

// #include <lib/file.h>    #include "file.h"
function readInclude({ facts, source }: Reader, { tokens, end, line }: Directive): void {
  const [, bracketed, quoted] = /^(?:<([^>]+)>|"([^"]+)")/.exec(source.slice(tokens[0]?.start ?? end, end)) ?? [];
  if (bracketed !== undefined) facts.addImport({ specifier: bracketed, line, system: true });
  else if (quoted !== undefined) facts.addImport({ specifier: quoted, line });
}

// #define CHECK(condition) ...    #define VERSION 3
function readMacro(reader: Reader, { tokens, start, line, endLine }: Directive): void {
  const { facts, source, docs } = reader;
  const [name, next] = tokens;
  if (!name) return;
  const takesArguments = next?.text === "(" && next.start === name.end;
  const bodyStart = takesArguments ? tokens.findIndex(({ text }) => text === ")") + 1 : 1;
  const parameters = tokens.slice(2, Math.max(bodyStart - 1, 0)).filter(({ text }) => text !== ",");
  const body = tokens.slice(bodyStart);
  const isShown = !takesArguments && line === endLine && (body.at(-1)?.end ?? start) - start <= LONGEST_SHOWN_CONSTANT;
  const last = isShown ? tokens.at(-1) : tokens[bodyStart - 1];
  // An include guard or a switch is no part of the API.
  const isFlag = !takesArguments && body.length === 0;
  const traits: Trait[] = isFlag ? ["unlisted"] : takesArguments ? ["cpp:takesArguments"] : [];
  facts.addDefinition({
    category: "macro",
    name: name.text,
    scope: FILE_SCOPE,
    at: start,
    kind: "macro",
    lines: [line, endLine],
    signature: isFlag ? undefined : `#define ${source.slice(name.start, last?.end).replace(/\s*\\\n\s*/g, " ")}`,
    doc: docs.of(line, endLine),
    traits,
    value: expansionOf(reader, body, parameters),
  });
}

/** All that is kept of a macro's body: the namespaces that it opens, or else the names that it may call. */
function expansionOf(
  { facts }: Reader,
  body: readonly Token[],
  parameters: readonly Token[],
): ExpressionId | undefined {
  const positionOf = (word: string): number => parameters.findIndex(({ text }) => text === word);
  const words = body.map(({ text }) => (positionOf(text) < 0 ? text : `$${positionOf(text)}`));
  if (words.includes("namespace") && words.at(-1) === "{") {
    const opened = [...words.join(" ").matchAll(/(?<!inline |using )namespace ([\w$]+(?: :: [\w$]+)*)/g)];
    return facts.addOperation("opens", [], opened.map(([, name = ""]) => name.replaceAll(" ", "")).join("::"));
  }
  const called = (body.length === 1 && /^[A-Za-z_]/.test(words[0] ?? "") ? body : calledNames(body)).map(
    ({ text }) => text,
  );
  const names = [...new Set(called)].filter((name) => positionOf(name) < 0);
  return names.length === 0 ? undefined : facts.addOperation("calls", [], names.join(" "));
}
