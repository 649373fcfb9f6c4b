import { inlineCode } from "../../naming.js";
import { brief, type Entity } from "../entities.js";
import { recallDescent, recallPlace, recallTargets } from "../steps.js";
import { cannotDescend } from "./inherits.js";
import type { Relation } from "./relation.js";

const classOf = ({ symbol }: Entity): string => symbol?.parentKey ?? "";

export const overrides: Relation = {
  kind: "OVERRIDES",
  share: 0.04,
  verb: () => "override",
  questions: (from, to) => [`is ${to} overridden by ${from}?`, `is ${from} a subclass's own version of ${to}?`],
  // Where interfaces are satisfied with no declaration, nothing is inherited, and no ancestry rules a method out.
  isWorthAsking: (_, { from }) => !from.language.embedsBases,
  // With different names, the answer would be no at a glance.
  groupOf: ({ to }) => to.shortName,
  evidence: (survey, { from, to }) => [
    { text: `${brief(from)} redefines the ${inlineCode(to.shortName)} that its class inherits.` },
    ...recallDescent(survey, classOf(from), classOf(to)),
    ...recallPlace(to),
  ],
  // A class that inherits from both would let one method stand in for the other.
  rulesOut: (survey, { from, to }) =>
    !from.language.embedsBases &&
    cannotDescend(survey, classOf(from), classOf(to)) &&
    survey.sources(classOf(from), "INHERITS").every((heir) => cannotDescend(survey, heir, classOf(to))),
  absence: ({ from }) => `That has the same name, but its class is no ancestor of the class of ${brief(from)}.`,
  alternatives: (survey, { from }) =>
    recallTargets(survey, "OVERRIDES", from.key, (names) => `What it overrides is ${names}.`),
};
