import { FILE_SCOPE } from "../../../facts.js";
import type { ExpressionId, Trait } from "../../../facts.js";
import { calledNames } from "../preprocess/draft.js";
import { type Macro, macroOf } from "../preprocess/expansion.js";
import { specifiers } from "../preprocess/keywords.js";
import { type Directive, spelled } from "../preprocess/tokens.js";
import type { Reader } from "./reader.js";

const LONGEST_SHOWN_CONSTANT = 80;

export function readDirectives(reader: Reader): void {
  const { directives } = reader.preprocessed;
  const lastWord = new Map(
    directives.filter(({ name }) => /^(?:define|undef)$/.test(name)).map((one) => [one.tokens[0]?.text, one.name]),
  );
  for (const directive of directives) {
    const macro = macroOf(directive);
    if (macro) readMacro(reader, directive, macro, lastWord.get(macro.name.text) === "undef");
    else if (/^(?:include|include_next|import)$/.test(directive.name)) readInclude(reader, directive);
  }
}

// #include <lib/file.h>    #include "file.h"
function readInclude({ facts, preprocessed: { source } }: Reader, { tokens, end, line }: Directive): void {
  const [, bracketed, quoted] = /^(?:<([^>]+)>|"([^"]+)")/.exec(source.slice(tokens[0]?.start ?? end, end)) ?? [];
  if (bracketed !== undefined) facts.addImport({ specifier: bracketed, line, system: true });
  else if (quoted !== undefined) facts.addImport({ specifier: quoted, line });
}

// #define CHECK(condition) ...    #define VERSION 3
function readMacro(
  reader: Reader,
  { tokens, start, line, endLine }: Directive,
  macro: Macro,
  isTemporary: boolean,
): void {
  const { facts, docs } = reader;
  const { name, body } = macro;
  const takesArguments = macro.parameters !== undefined;
  const isShown = !takesArguments && line === endLine && (body.at(-1)?.end ?? start) - start <= LONGEST_SHOWN_CONSTANT;
  // An include guard or a switch is no part of the API.
  const isFlag = !takesArguments && body.length === 0;
  const traits: Trait[] = isFlag ? ["unlisted"] : takesArguments ? ["cpp:takesArguments"] : [];
  if (isTemporary || isAnnotation(body[0]?.text)) traits.push("cpp:plumbing");
  facts.addDefinition({
    category: "macro",
    name: name.text,
    scope: FILE_SCOPE,
    at: start,
    kind: "macro",
    lines: [line, endLine],
    signature: isFlag
      ? undefined
      : `#define ${spelled(isShown ? tokens : tokens.slice(0, tokens.length - body.length))}`,
    doc: docs.of(line, endLine),
    traits,
    value: expansionOf(reader, macro),
  });
}

// #define LIB_API __declspec(dllexport)    #define LIB_INLINE inline
function isAnnotation(first = ""): boolean {
  return /^(?:[_[}]|namespace$)/.test(first) || specifiers.has(first);
}

/** All that is kept of a macro's body: the namespaces that it opens, or else the names that it may call. */
function expansionOf({ facts }: Reader, { body, parameters = [] }: Macro): ExpressionId | undefined {
  const positionOf = (word: string): number => parameters.indexOf(word);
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
