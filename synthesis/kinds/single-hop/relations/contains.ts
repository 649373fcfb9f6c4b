import { inlineCode } from "../../naming.js";
import { named } from "../entities.js";
import { recallTargets } from "../steps.js";
import { withReachable } from "../survey.js";
import { isAlwaysNamed } from "./reach.js";
import type { Relation } from "./relation.js";

export const contains: Relation = {
  kind: "CONTAINS",
  share: 0.36,
  verb: () => "define",
  questions: (from, to) => [`is there ${to} in ${from}?`, `would I find ${to} in the definition of ${from}?`],
  isWorthAsking: (_, { to: { symbol } }) => symbol?.label !== "Variable" || symbol.publicName !== undefined,
  isDeniable: isAlwaysNamed,
  groupOf: ({ from }) => (from.symbol === undefined ? "top level" : "member"),
  evidence(_, { from, to }) {
    const shown = to.symbol?.signatures[0] ?? to.shortName;
    return [{ text: `Among the definitions in ${named(from)} is ${inlineCode(shown)}.` }];
  },
  rulesOut(survey, { from, to }) {
    const { codebase, wordsIn } = survey;
    const isReexported = from.symbol === undefined && survey.targets(from.key, "IMPORTS").includes(to.file.path);
    if (isReexported || to.symbol?.publicModule === from.name) return false;
    return withReachable(survey, from.key, "INHERITS").every(
      (key) =>
        !wordsIn(key).has(to.shortName) &&
        !codebase.symbol(key)?.unresolvedBases.length &&
        codebase.children(key).every(({ name }) => name !== to.shortName),
    );
  },
  alternatives: (survey, { from }) =>
    recallTargets(survey, "CONTAINS", from.key, (names) => `What ${named(from)} defines includes ${names}.`),
};
