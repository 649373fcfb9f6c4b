import type { CallEdge } from "../../../model/graph.js";
import type { Claim } from "../../../model/sample.js";
import { inlineCode, wordPattern } from "../naming.js";
import type { Entity } from "./entities.js";
import { stated } from "./steps.js";
import type { Survey } from "./survey.js";

/** A call as it is written, in backticks, with every edge that it shows. */
export interface CallSite {
  readonly quoted: string;
  readonly claims: readonly Claim[];
}

const maxLength = 120;
const maxLines = 4;

export function callEdge({ codebase }: Survey, from: string, to: string): CallEdge | undefined {
  return codebase.edgesFrom(from, "CALLS").find((edge) => edge.to === to);
}

/** The first call that can be quoted, and shows no other edge that is held out. */
export function callSiteOf(survey: Survey, from: Entity, to: Entity): CallSite | undefined {
  const { codebase, holdout } = survey;
  for (const line of callEdge(survey, from.key, to.key)?.lines.slice(0, 3) ?? []) {
    const path = from.symbol?.locations.find(({ startLine, endLine }) => startLine <= line && line <= endLine)?.path;
    const lines = codebase.excerpt({ path: path ?? from.file.path, startLine: line, endLine: line + maxLines - 1 });
    const call = callIn(lines, to.shortName);
    if (call === undefined) continue;
    const isShown = (key: string): boolean => key !== to.key && call.includes(codebase.symbol(key)?.name ?? key);
    const others = codebase.edgesFrom(from.key).filter((edge) => isShown(edge.to));
    if (others.some((edge) => holdout.hasEdge(edge))) continue;
    const claims = [stated("CALLS", from.key, to.key), ...others.map((edge) => stated(edge.kind, edge.from, edge.to))];
    return { quoted: inlineCode(call), claims };
  }
  return undefined;
}

/** From the dotted name on the first line to the bracket that closes its arguments. */
function callIn(lines: string, name: string): string | undefined {
  const [first = ""] = lines.split("\n", 1);
  const mentions = [...first.matchAll(wordPattern(name))].filter(({ index }) => first[index + name.length] === "(");
  const [mention] = mentions;
  // With two, the edge may belong to either.
  if (mention === undefined || mentions.length > 1) return undefined;
  const start = first.slice(0, mention.index).search(/(?:new )?(?:[\w$]+(?:\(\))?(?:\??\.|::|->))*$/);
  if (/[.>:]$/.test(first.slice(0, start))) return undefined;
  const opening = mention.index + name.length;
  return withArguments(lines.slice(start), opening - start) ?? `${lines.slice(start, opening)}(...)`;
}

function withArguments(code: string, opening: number): string | undefined {
  let depth = 0;
  for (let at = opening; at < code.length; at++) {
    depth += Number(code[at] === "(") - Number(code[at] === ")");
    if (depth > 0) continue;
    const call = code.slice(0, at + 1);
    const isWhole =
      ['"', "'", "`"].every((quote) => call.split(quote).length % 2 === 1) && !/(?:#|\/\/).*\n/.test(call);
    return isWhole && inlineCode(call).length <= maxLength ? call : undefined;
  }
  return undefined;
}
