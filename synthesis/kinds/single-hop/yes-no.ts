import { nearestNames } from "../../../model/suggest.js";
import { capitalized, thirdPerson, withArticle } from "../../prose.js";
import { inlineCode, libraryOf, listed } from "../naming.js";
import { type Entity, introduced, named } from "./entities.js";
import { type Question, worded } from "./question.js";
import { claimOf, type Link, linkKey } from "./relations/relation.js";
import { recall, type Step } from "./steps.js";
import type { Survey } from "./survey.js";

export function affirmed(survey: Survey, link: Link): Question {
  const { relation, from, to } = link;
  const statement = `${named(from)} ${thirdPerson(relation.verb(link))} ${objectOf(link, named)}`;
  return {
    form: "yes_no",
    link,
    prompt: promptOf(survey, link),
    steps: [...recall(survey, from), ...relation.evidence(survey, link), { text: `So ${statement}.` }],
    answer: `Yes. ${statement}.`,
    claims: [claimOf(link, true)],
    subjects: [from, to],
  };
}

/** For a link that its relation rules out. */
export function denied(survey: Survey, link: Link): Question {
  const { relation, from, to } = link;
  const isOverride = relation.kind === "OVERRIDES";
  const absence = isOverride
    ? `The class of ${named(to)} is not an ancestor of the class of ${named(from)}.`
    : `${named(from)} makes no mention of ${inlineCode(to.shortName)}.`;
  const [place] = recall(survey, to);
  return {
    form: "yes_no",
    link,
    prompt: promptOf(survey, link),
    steps: [
      ...recall(survey, from),
      ...relation.alternatives(survey, link),
      ...(place ? [place] : []),
      { text: absence },
    ],
    answer: `No. ${denialOf(link)}.`,
    claims: [claimOf(link, false)],
    subjects: [from, to],
  };
}

/** For a link whose target does not exist. */
export function deniedAsInvented(survey: Survey, link: Link): Question {
  const { relation, from, to } = link;
  const absence = absenceOf(survey, to);
  return {
    form: "yes_no",
    link,
    prompt: promptOf(survey, link),
    steps: [
      ...recall(survey, from),
      ...relation.alternatives(survey, link),
      ...recallNearest(survey, to),
      { text: absence },
    ],
    answer:
      relation.kind === "CONTAINS"
        ? `No. ${absence}`
        : `No. ${absence} ${capitalized(denialOf(link, "such a thing"))}.`,
    claims: [],
    subjects: [from],
    invented: to.shortName,
  };
}

export function absenceOf(survey: Survey, invented: Entity): string {
  return `There is no ${invented.noun} named ${inlineCode(invented.shortName)} in ${libraryOf(survey.codebase, invented.file)}.`;
}

/** The real names beside an invented one that it could be mistaken for. */
export function recallNearest({ codebase }: Survey, invented: Entity): Step[] {
  const siblings = codebase
    .children(invented.symbol?.parentKey ?? "")
    .filter(({ label }) => label === invented.symbol?.label);
  const nearest = nearestNames(
    invented.shortName,
    siblings.map(({ name }) => name),
    2,
  );
  if (nearest.length === 0) return [];
  return [
    {
      text: `The name ${inlineCode(invented.shortName)} resembles ${listed(nearest.map(inlineCode))}, which ${nearest[1] ? "do" : "does"} exist.`,
    },
  ];
}

/** It knows nothing of the answer, so wording cannot give that away. */
function promptOf(survey: Survey, link: Link): string {
  const { relation } = link;
  const [from, to, verb] = [introduced(link.from), objectOf(link, introduced), relation.verb(link)];
  const wordings = [
    `does ${from} ${verb} ${to}?`,
    `is it true that ${from} ${thirdPerson(verb)} ${to}?`,
    `I seem to remember that ${from} ${thirdPerson(verb)} ${to}. Is that right?`,
    ...relation.questions(from, to, link),
  ];
  return worded(survey, link.from, wordings, linkKey(link));
}

function denialOf(link: Link, object = objectOf(link, named)): string {
  return `${named(link.from)} does not ${link.relation.verb(link)} ${object}`;
}

/** A member's full name would tell what contains it. */
function objectOf({ relation, to }: Link, mention: (entity: Entity) => string): string {
  return relation.kind === "CONTAINS" ? `${withArticle(to.noun)} named ${inlineCode(to.shortName)}` : mention(to);
}
