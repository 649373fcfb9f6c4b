import { inlineCode } from "../../naming.js";
import type { Entity } from "../entities.js";
import { recallDescent, recallTargets } from "../steps.js";
import { cannotDescend } from "./inherits.js";
import type { Relation } from "./relation.js";

const classOf = ({ symbol }: Entity): string => symbol?.parentKey ?? "";

export const overrides: Relation = {
  kind: "OVERRIDES",
  share: 0.04,
  verb: () => "override",
  questions: (from, to) => [`is ${to} overridden by ${from}?`, `is ${from} a subclass's own version of ${to}?`],
  // With different names, the answer would be no at a glance.
  groupOf: ({ to }) => to.shortName,
  evidence: (survey, { from, to }) => [
    ...recallDescent(survey, classOf(from), classOf(to)),
    {
      text: `Its ancestor in ${inlineCode(to.file.path)} already has ${inlineCode(to.shortName)}, and the subclass defines it again.`,
    },
  ],
  // A class that inherits from both would let one method stand in for the other.
  rulesOut: (survey, { from, to }) =>
    cannotDescend(survey, classOf(from), classOf(to)) &&
    survey.sources(classOf(from), "INHERITS").every((heir) => cannotDescend(survey, heir, classOf(to))),
  alternatives: (survey, { from }) =>
    recallTargets(survey, "OVERRIDES", from.key, (names) => `What it overrides is ${names}.`),
};
