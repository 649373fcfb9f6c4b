import { compareText, groupBy } from "../../../model/collections.js";
import { draw } from "../../../model/hash.js";
import type { Entity } from "./entities.js";
import { invent } from "./invented.js";
import type { Question } from "./question.js";
import { type Link, linkKey } from "./relations/relation.js";
import type { Survey } from "./survey.js";
import { denied, deniedAsInvented } from "./yes-no.js";

/** A link that does not hold. */
export interface Negative {
  readonly link: Link;
  readonly isInvented: boolean;
}

const maxTries = 40;

/**
 * Gives each link a negative with the same source. A real target is taken from another of the links, the nearest by
 * path that can be ruled out, and is taken once. So every name is asked about as often with no as with yes.
 */
export function negativesFor(survey: Survey, links: readonly Link[], inventedShare: number): Map<Link, Negative> {
  const negatives = new Map<Link, Negative>();
  const asked = new Set<string>();
  for (const group of groupBy(links, groupOf).values()) {
    const ordered = group.toSorted((a, b) => compareText(a.from.file.path, b.from.file.path));
    const unused = ordered.map(({ to }) => to);
    let passed = 0;
    for (const link of ordered) {
      const prefersInvented = draw(survey.seed, linkKey(link), "invented") < inventedShare;
      const real = (): Negative | undefined => {
        const isSound = (to: Entity): boolean =>
          !asked.has(linkKey({ ...link, to })) && isUnrelated(survey, { ...link, to });
        const to = takeNear(unused, passed, isSound);
        return to && { link: { ...link, to }, isInvented: false };
      };
      const negative = (prefersInvented ? inventedFor(survey, link, 0) : undefined) ?? real();
      if (negative?.isInvented !== false) passed++;
      if (negative === undefined) continue;
      asked.add(linkKey(negative.link));
      negatives.set(link, negative);
    }
  }
  return negatives;
}

export function inventedFor(survey: Survey, link: Link, variant: number): Negative | undefined {
  // An override has its source's name.
  const to = link.relation.kind === "OVERRIDES" ? undefined : invent(survey, link.to, `${linkKey(link)} ${variant}`);
  return to && { link: { ...link, to }, isInvented: true };
}

export function questionOf(survey: Survey, { link, isInvented }: Negative): Question {
  return isInvented ? deniedAsInvented(survey, link) : denied(survey, link);
}

export function isUnrelated(survey: Survey, link: Link): boolean {
  const { relation, from, to } = link;
  return (
    from.key !== to.key && !survey.targets(from.key, relation.kind).includes(to.key) && relation.rulesOut(survey, link)
  );
}

function groupOf(link: Link): string {
  const { relation, from, to } = link;
  return [relation.kind, from.language.name, to.noun, relation.groupOf?.(link)].join(" ");
}

/** Removes the first item that fits, looking on both sides of `place` in turn. */
function takeNear<T>(items: T[], place: number, fits: (item: T) => boolean): T | undefined {
  for (let tries = 0; tries < maxTries; tries++) {
    const at = tries % 2 === 0 ? place + tries / 2 : place - (tries + 1) / 2;
    const item = items[at];
    if (item !== undefined && fits(item)) return items.splice(at, 1)[0];
  }
  return undefined;
}
