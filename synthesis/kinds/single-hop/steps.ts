import type { Claim } from "../../../model/sample.js";
import { displayName, purposeOf, withArticle } from "../../prose.js";
import { inlineCode, listed } from "../naming.js";
import { type Entity, named } from "./entities.js";
import type { Survey } from "./survey.js";

/** One sentence or two of a trace, with the edges that it states. */
export interface Step {
  readonly text: string;
  readonly claims?: readonly Claim[];
}

const maxRecalled = 4;

export function stated(kind: Claim["kind"], from: string, to: string): Claim {
  return { kind, from, to, holds: true };
}

/** Where an entity lives, and what it is for. */
export function recall({ codebase }: Survey, entity: Entity): Step[] {
  const { symbol, file, noun } = entity;
  if (symbol === undefined) {
    return entity.name === file.path ? [] : [{ text: `${named(entity)} is the file ${inlineCode(file.path)}.` }];
  }
  const owner = codebase.symbol(symbol.parentKey);
  const membership = owner === undefined ? "" : ` of ${inlineCode(owner.name)},`;
  const purpose = purposeOf(symbol);
  const place = `${named(entity)} is ${withArticle(noun)}${membership} in ${inlineCode(file.path)}.`;
  return [{ text: purpose === undefined ? place : `${place} Its documentation says: "${purpose}"` }];
}

/** A few of the edges that do leave `from`, none of them held out. `say` gets their names as a list. */
export function recallTargets(
  survey: Survey,
  kind: Claim["kind"],
  from: string,
  say: (names: string) => string,
): Step[] {
  const shown = survey
    .targets(from, kind)
    .filter((to) => to !== from && !survey.holdout.hasEdge({ kind, from, to }))
    .flatMap((to) => survey.entity(to) ?? [])
    .sort((a, b) => Number(!a.symbol?.publicName) - Number(!b.symbol?.publicName))
    .slice(0, maxRecalled);
  if (shown.length === 0) return [];
  const names = shown.map((to) => inlineCode(kind === "CONTAINS" ? to.shortName : to.name));
  return [{ text: say(listed(names)), claims: shown.map((to) => stated(kind, from, to.key)) }];
}

/** How a class comes by the members of one of its ancestors. */
export function recallDescent({ codebase, targets }: Survey, heir: string, ancestor: string): Step[] {
  const routes = new Map([[heir, [heir]]]);
  for (const [key, route] of routes) {
    for (const base of targets(key, "INHERITS")) if (!routes.has(base)) routes.set(base, [...route, base]);
  }
  const [first, ...bases] = (routes.get(ancestor) ?? []).flatMap((key) => codebase.symbol(key) ?? []);
  if (first === undefined || bases.length === 0) return [];
  const chain = bases.map((base) => inlineCode(displayName(base))).join(", which derives from ");
  const claims = bases.map((base, place) => stated("INHERITS", (bases[place - 1] ?? first).key, base.key));
  return [{ text: `${inlineCode(first.name)} derives from ${chain}.`, claims }];
}

/** How a name from another file comes to be known in this one. */
export function recallImport({ entity, targets }: Survey, user: Entity, used: Entity): Step[] {
  const [from, to] = [user.file.path, used.file.path];
  if (from === to) return [{ text: `${inlineCode(used.shortName)} is defined in the same file.` }];
  const places = used.symbol?.locations.map(({ path }) => path) ?? [];
  const imported = entity(places.find((path) => targets(from, "IMPORTS").includes(path)) ?? "");
  if (imported === undefined) return [{ text: `${inlineCode(used.shortName)} is defined in ${inlineCode(to)}.` }];
  const text = `That file ${user.language.importVerb}s ${named(imported)}, which provides ${inlineCode(used.shortName)}.`;
  return [{ text, claims: [stated("IMPORTS", from, imported.key)] }];
}
