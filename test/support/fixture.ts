import { expect } from "@jest/globals";
import { extractFacts } from "../../ingest/extract.js";
import { isManifest, languageOf } from "../../ingest/languages/index.js";
import { packFacts } from "../../ingest/packing/pack.js";
import { unpackFacts } from "../../ingest/packing/unpack.js";
import { resolveGraph } from "../../ingest/resolve/graph.js";
import { bindCall, writtenName } from "../../ingest/resolve/references.js";
import { createResolver } from "../../ingest/resolve/resolver.js";
import { symbolsOf } from "../../ingest/resolve/symbols.js";
import { resolverInput } from "../../ingest/resolver-input.js";
import { rolesByPath } from "../../ingest/sources/roles.js";

const CARET = /^((?:#|\/\/)\s*)\^ (.+)$/;

/** Splits a fixture into files, each of which starts with a line `=== path`. */
export function fixtureFiles(fixture: string) {
  const [, ...parts] = fixture.split(/^=== (.+)\n/m);
  return parts.flatMap((path, index) => (index % 2 === 0 ? [{ path, text: parts[index + 1]! }] : []));
}

export async function resolverInputs(fixture: string) {
  const files = fixtureFiles(fixture);
  const roleOf = rolesByPath(files.map(({ path }) => path));
  return Promise.all(
    files.map(async ({ path, text }) => {
      const language = languageOf(path)?.name ?? "";
      const file = { path, text, language, role: roleOf(path), inFocus: true, hash: "" };
      if (isManifest(path)) return resolverInput({ ...file, role: "manifest" }, undefined);
      return resolverInput(file, unpackFacts(packFacts(await extractFacts(file))));
    }),
  );
}

export async function resolverOf(fixture: string) {
  return createResolver(await resolverInputs(fixture));
}

export async function graphOf(fixture: string) {
  return resolveGraph(await resolverOf(fixture));
}

/** The edges of one kind, each as `a.py:f -> b.py:C.g`. */
export async function edgesOf(fixture: string, kind: string) {
  const { edges } = await graphOf(fixture);
  return edges.filter((edge) => edge.kind === kind).map(({ from, to }) => `${shown(from)} -> ${shown(to)}`);
}

/**
 * Checks each comment that has a caret under a called or used name. After the caret comes what the name reaches:
 * `path:Name` for each symbol, then `unresolved` if it may reach others, or `external` if it surely reaches none.
 */
export async function expectResolution(fixture: string) {
  const resolver = await resolverOf(fixture);
  const expected: string[] = [];
  const actual: string[] = [];
  for (const { path, text } of fixtureFiles(fixture)) {
    const lines = text.split("\n");
    lines.forEach((comment, index) => {
      const [, lead, answer] = CARET.exec(comment) ?? [];
      if (lead === undefined) return;
      const line = lines.findLastIndex((above, at) => at < index && !CARET.test(above));
      const words = [...lines[line]!.matchAll(/[\p{ID_Continue}$#]+/gu)];
      const word = words.findLast((one) => one.index <= lead.length)!;
      const occurrence = words.filter((one) => one[0] === word[0]).indexOf(word);
      const site = `${path}:${line + 1} ${word[0]}`;
      expected.push(`${site}: ${answer}`);
      actual.push(`${site}: ${reached(resolver, path, line + 1, word[0], occurrence)}`);
    });
  }
  expect(expected).not.toEqual([]);
  expect(actual).toEqual(expected);
}

function reached(resolver, path: string, line: number, name: string, occurrence: number) {
  const unit = resolver.unitAt(path);
  const onLine = unit.facts.references
    .filter((reference) => reference.line === line)
    .map((reference) => ({ reference, call: bindCall(resolver, unit, reference) }))
    .filter(({ call }) => (writtenName(unit, call.callee) || unit.expression(call.callee)?.kind) === name);
  const calls = onLine.filter(({ reference }) => reference.kind !== "use");
  const found = (calls.length > 0 ? calls : onLine).slice(0, occurrence + 1).at(-1);
  if (found === undefined) return "no reference";

  const { targets, unresolved, resolution } = found.call;
  const isUse = found.reference.kind === "use";
  const keys = (isUse ? resolution.declarations : targets).flatMap((one) => symbolsOf(resolver).keyOf(one) ?? []);
  const isOpen = isUse ? keys.length === 0 && resolution.value.kind !== "external" : unresolved.length > 0;
  return [...new Set(keys.map(shown).sort()), ...(isOpen ? ["unresolved"] : [])].join(", ") || "external";
}

function shown(key: string) {
  return key.replace("#", ":");
}
