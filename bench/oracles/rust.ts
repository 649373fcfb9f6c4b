// Turns rust-analyzer's index of a workspace into a gold file of calls and imports. It shares no code with the product.
// Usage: rust-analyzer lsif FOLDER > INDEX; node dist/bench/oracles/rust.js FOLDER INDEX GOLD
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";

interface Element {
  readonly id: number;
  readonly label: string;
  readonly uri?: string;
  readonly start?: { line: number; character: number };
  readonly end?: { line: number; character: number };
  readonly outV: number;
  readonly inV: number;
  readonly inVs?: number[];
}

interface Token {
  readonly text: string;
  readonly line: number;
  /** `path:line:column` */
  readonly at: string;
}

interface Definition {
  readonly path: string;
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly kind: "function" | "class";
  readonly symbol: string;
  readonly parent: number | null;
  readonly owns_calls: boolean;
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|[bc]?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.[^']*|[^'\\])'|(?:r#)?\w+|::|->|=>|\n|\S/gu;
const [folder = "", indexPath = "", goldPath = ""] = process.argv.slice(2);
const { files, targetsAt, wholeFiles } = readIndex();
const tokensOf = new Map(files.map((path) => [path, tokenize(path)]));
const definitions: Definition[] = [];
const definitionAt = new Map<string, Definition>();
const moduleAt = new Map(wholeFiles);
const scopeOf = new Map<Token, number>();
const selfTypes = new Map<Token, Token | undefined>();
const enums = new Set<number | undefined>();
const inactive: Record<string, number[]> = {};
const sites: object[] = [];

for (const [path, tokens] of tokensOf) findDefinitions(path, tokens);
for (const [path, tokens] of tokensOf) findSites(path, tokens);
writeFileSync(goldPath, JSON.stringify({ oracle: "rust-analyzer", files, inactive, definitions, sites }));

/** Where each name is defined, by the position of the name. A module with a file is defined by that whole file. */
function readIndex(): { files: string[]; targetsAt: Map<string, string[]>; wholeFiles: Map<string, string> } {
  const lines = readFileSync(indexPath, "utf8").trim().split("\n");
  const elements = lines.map((line) => JSON.parse(line) as Element);
  const byId = new Map(elements.map((element) => [element.id, element]));
  const edges = (label: string): Element[] => elements.filter((element) => element.label === label);
  const pathOf = (id: number): string => relative(resolve(folder), fileURLToPath(byId.get(id)?.uri ?? "file:///"));
  const positions = new Map<number, string>();
  const wholeFiles = new Map<string, string>();
  const locate = (id: number, path: string): string => {
    const { start, end } = byId.get(id) ?? {};
    const isWhole = start?.line !== end?.line;
    const at = isWhole ? path : `${path}:${(start?.line ?? 0) + 1}:${start?.character}`;
    if (isWhole && !path.startsWith("..")) wholeFiles.set(at, path);
    return at;
  };
  for (const { outV, inVs = [] } of edges("contains"))
    for (const id of inVs) positions.set(id, locate(id, pathOf(outV)));
  const items = new Map<number, string[]>();
  for (const { outV, inVs = [] } of edges("item"))
    items.set(
      outV,
      inVs.flatMap((id) => positions.get(id) ?? []),
    );
  const defined = new Map(edges("textDocument/definition").map(({ outV, inV }) => [outV, items.get(inV) ?? []]));
  const targetsAt = new Map<string, string[]>();
  for (const { outV, inV } of edges("next")) {
    const at = positions.get(outV) ?? "";
    targetsAt.set(at, [...(targetsAt.get(at) ?? []), ...(defined.get(inV) ?? [])]);
  }
  const paths = edges("document").map(({ id }) => pathOf(id));
  return { files: paths.filter((path) => !path.startsWith("..")), targetsAt, wholeFiles };
}

function tokenize(path: string): Token[] {
  const text = readFileSync(join(folder, path), "utf8");
  const tokens: Token[] = [];
  let [line, lineStart] = [1, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (!/^(?:\/[/*]|\n)/.test(token)) tokens.push({ text: token, line, at: `${path}:${line}:${index - lineStart}` });
    line += token.split("\n").length - 1;
    if (token.includes("\n")) lineStart = index + token.lastIndexOf("\n") + 1;
  }
  return tokens;
}

/** The position of the `;` or the `}` that ends what starts at a position. */
function endOf(tokens: readonly Token[], start: number): number {
  for (let at = start, depth = 0; at < tokens.length; at++) {
    const text = tokens[at]?.text ?? "";
    depth += Number("([{".includes(text)) - Number(")]}".includes(text));
    if (depth <= 0 && (text === ";" || text === "}")) return at;
  }
  return tokens.length - 1;
}

/** An item's docs and attributes start just after whatever stands before it. */
function firstLineOf(tokens: readonly Token[], name: number): number {
  let at = name - 1;
  for (let depth = 0; at >= 0 && (depth > 0 || !";{},".includes(tokens[at]?.text ?? "")); at--) {
    depth += Number(")]".includes(tokens[at]?.text ?? "")) - Number("([".includes(tokens[at]?.text ?? ""));
  }
  return Math.min((tokens[at]?.line ?? 0) + 1, tokens[name]?.line ?? 1);
}

/** An item that the index lacks is switched off by `cfg`. One inside `macro_rules!` is a template, and no item. */
function findDefinitions(path: string, tokens: readonly Token[]): void {
  for (let at = 0; at < tokens.length - 1; at++) {
    const [{ text, line }, name] = tokens.slice(at, at + 2) as [Token, Token];
    const isVariant =
      /^[{,\]]$/.test(text) && enums.has(scopeOf.get(name)) && /^[({]$/.test(tokens[at + 2]?.text ?? "");
    if (text === "macro_rules") at = endOf(tokens, at);
    if (text === "mod") moduleAt.set(name.at, path);
    if (!(isVariant || /^(?:fn|struct|enum|union|trait)$/.test(text)) || !/^\w/.test(name.text)) continue;
    const inside = tokens.slice(at + 1, isVariant ? at + 2 : endOf(tokens, at) + 1);
    const [start, end] = [firstLineOf(tokens, at + 1), inside.at(-1)?.line ?? line];
    if (!targetsAt.has(name.at)) {
      for (let off = start; off <= end; off++) (inactive[path] ??= []).push(off);
      continue;
    }
    const isFunction = text === "fn";
    const kind = isFunction ? "function" : "class";
    const parent = scopeOf.get(name) ?? null;
    const place = { path, name: name.text.replace("r#", ""), start, end, symbol: name.at };
    const definition = { ...place, kind, parent, owns_calls: isFunction } as const;
    definitionAt.set(name.at, definition);
    if (text === "enum") enums.add(definitions.length);
    for (const token of inside) scopeOf.set(token, definitions.length);
    definitions.push(definition);
  }
}

function findSites(path: string, tokens: readonly Token[]): void {
  const moduleOf = (token?: Token): string | undefined =>
    targetsAt.get(token?.at ?? "")?.flatMap((target) => moduleAt.get(target) ?? [])[0];
  for (let at = 0; at < tokens.length - 1; at++) {
    const [token, next] = tokens.slice(at, at + 2) as [Token, Token];
    if (token.text === "macro_rules") at = endOf(tokens, at);
    if (token.text === "impl" && /^(?:[{};\]]|unsafe)$/.test(tokens[at - 1]?.text ?? ";")) readImpl(tokens, at);
    if (!/^[A-Za-z_]/.test(token.text)) continue;
    const add = (kind: string, status: string, targets: string[]): void => {
      const scope = kind === "CALLS" ? (scopeOf.get(token) ?? null) : null;
      sites.push({ kind, path, line: token.line, name: token.text, scope, status, targets });
    };

    // A path depends on the last module along it.
    const module = moduleOf(token);
    const following = next.text === "::" ? branchesAt(tokens, at + 2) : [undefined];
    const isLast = following.some((one) => one?.text === "self" || moduleOf(one) === undefined);
    const isVisibility = tokens[at - 1]?.text === "in" || next.text === ")";
    if (module !== undefined && module !== path && isLast && !isVisibility) add("IMPORTS", "required", [module]);
    if (!targetsAt.has(token.at) && (next.text === "::" || tokens[at - 1]?.text === "mod")) {
      add("IMPORTS", "unresolved", []);
    }

    const targets = definitionsOf(token.text === "Self" ? selfTypes.get(token) : token);
    const symbols = targets.map(({ symbol }) => symbol);
    const isCall = tokens[at - 1]?.text !== "fn" && tokens[afterTypeArguments(tokens, at + 1)]?.text === "(";
    // Tokens cannot tell a value that is built from a pattern, so neither is required.
    if (/^[A-Z]/.test(token.text) && (isCall || next.text === "{")) add("CALLS", "optional", symbols);
    else if (isCall && !targetsAt.has(token.at)) add("CALLS", "unresolved", []);
    else if (isCall) add("CALLS", targets[0]?.kind === "function" ? "required" : "external", symbols);
  }
}

function definitionsOf(token: Token | undefined): Definition[] {
  return (targetsAt.get(token?.at ?? "") ?? []).flatMap((target) => definitionAt.get(target) ?? []);
}

/** Notes what `Self` means in an `impl`. */
function readImpl(tokens: readonly Token[], start: number): void {
  let type: Token | undefined;
  for (let at = start, depth = 0; !/^(?:\{|where|)$/.test(tokens[at]?.text ?? ""); at++) {
    const text = tokens[at]?.text ?? "";
    depth += Number(text === "<") - Number(text === ">");
    if (depth === 0 && /^\w/.test(text)) type = tokens[at];
  }
  for (const token of tokens.slice(start, endOf(tokens, start))) selfTypes.set(token, type);
}

/** The first token of each branch of `{a, b::c}`, or else the one token. */
function branchesAt(tokens: readonly Token[], start: number): (Token | undefined)[] {
  if (tokens[start]?.text !== "{") return [tokens[start]];
  const firsts = [];
  for (let at = start, end = endOf(tokens, start); at < end - 1; at++) {
    if (at > start && tokens[at]?.text === "{") at = endOf(tokens, at);
    else if (at === start || tokens[at]?.text === ",") firsts.push(tokens[at + 1]);
  }
  return firsts;
}

function afterTypeArguments(tokens: readonly Token[], start: number): number {
  if (tokens[start]?.text !== "::" || tokens[start + 1]?.text !== "<") return start;
  let at = start + 2;
  for (let depth = 1; depth > 0 && at < tokens.length; at++) {
    depth += Number(tokens[at]?.text === "<") - Number(tokens[at]?.text === ">");
  }
  return at;
}
