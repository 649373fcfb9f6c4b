import { inlineCode } from "../../naming.js";
import { brief } from "../entities.js";
import { recallImport, recallTargets, stated, type Step } from "../steps.js";
import { type Survey, withReachable } from "../survey.js";
import type { Link, Relation } from "./relation.js";

const implementsInterface = ({ from, to }: Link): boolean => to.noun === "interface" && from.noun !== "interface";

const embeds = ({ from }: Link): boolean => from.language.embedsBases === true;

export const inherits: Relation = {
  kind: "INHERITS",
  share: 0.08,
  verb: (link) => (embeds(link) ? "embed" : implementsInterface(link) ? "declare that it implements" : "inherit from"),
  questions: (from, to, link) =>
    embeds(link)
      ? [`is ${to} embedded in ${from}?`]
      : implementsInterface(link)
        ? [`is ${from} declared as an implementation of ${to}?`]
        : [`is ${from} derived from ${to}?`, `is ${to} a base of ${from}?`, `does ${from} extend ${to}?`],
  evidence: (survey, link) => [recallDeclaration(survey, link), ...recallImport(survey, link.from, link.to)],
  rulesOut: (survey, { from, to }) => cannotDescend(survey, from.key, to.key),
  absence: ({ from, to }) =>
    from.language.embedsBases
      ? `Nothing that ${brief(from)} embeds is ${brief(to)}.`
      : `No ancestor of ${brief(from)} is ${brief(to)}.`,
  alternatives: (survey, { from }) =>
    recallTargets(survey, "INHERITS", from.key, (names) =>
      from.language.embedsBases ? `It embeds ${names}.` : `It derives directly from ${names}.`,
    ),
};

/** Whether a class's whole ancestry is known, and nothing in it so much as names the other. */
export function cannotDescend(survey: Survey, heir: string, other: string): boolean {
  const name = survey.codebase.symbol(other)?.name;
  return withReachable(survey, heir, "INHERITS").every((key) => {
    const ancestor = survey.codebase.symbol(key);
    return (
      ancestor?.unresolvedBases.length === 0 && name !== undefined && key !== other && !survey.wordsIn(key).has(name)
    );
  });
}

function recallDeclaration({ targets, holdout }: Survey, { from, to }: Link): Step {
  if (from.language.embedsBases) return { text: `${brief(from)} lists ${brief(to)} with no name of its own.` };
  const declaration = from.symbol?.signatures[0];
  const claims = targets(from.key, "INHERITS").map((base) => stated("INHERITS", from.key, base));
  if (declaration === undefined || claims.some((claim) => claim.to !== to.key && holdout.hasEdge(claim))) {
    return { text: `${brief(from)} lists ${brief(to)} among its bases.` };
  }
  return { text: `${brief(from)} is declared as ${inlineCode(declaration)}.`, claims };
}
