import { draw, shuffled } from "../../../model/hash.js";
import type { PlanItem } from "../../kind.js";
import { invent } from "./invented.js";
import { isDeniable } from "./links.js";
import { negativesFor, questionOf } from "./negatives.js";
import { askSome, askWhich, type Gap, openingOf } from "./open.js";
import { draftOf, type Question } from "./question.js";
import { type Link, linkKey } from "./relations/relation.js";
import type { Survey } from "./survey.js";
import { askAboutInvented, askImport, askSignature } from "./usage.js";
import { affirmed } from "./yes-no.js";

const inventedShare = 0.15;

/** One way to ask about a link. A yes/no pair has no questions until all pairs are known. */
interface Ask {
  readonly key: string;
  readonly link: Link;
  readonly size: number;
  readonly questions?: () => Question[];
}

/** Asks about every link once, then about every link in another way, until there are `count` samples. */
export function planFromGraph(survey: Survey, links: readonly Link[], count: number): PlanItem[] {
  const asks = new Map<string, Ask>();
  let planned = 0;
  const pairs: Link[] = [];
  const turns = links.map((link) => waysToAsk(survey, link));
  for (const ways of turns) {
    if (planned >= count) break;
    const { value: ask } = ways.next();
    if (ask === undefined) continue;
    turns.push(ways);
    if (asks.has(ask.key)) continue;
    asks.set(ask.key, ask);
    planned += ask.size;
    if (ask.questions === undefined) pairs.push(ask.link);
  }

  const negatives = negativesFor(survey, pairs, inventedShare);
  return [...asks.values()].flatMap(({ key, link, size, questions }) => {
    const negative = negatives.get(link);
    const ask = questions ?? (negative && (() => [affirmed(survey, link), questionOf(survey, negative)]));
    if (ask === undefined) return [];
    return {
      key,
      make: () => ask().map((question) => draftOf(survey, question)),
      expect: () => ({ samples: size, requests: [] }),
    };
  });
}

function* waysToAsk(survey: Survey, link: Link): Generator<Ask, undefined> {
  const key = linkKey(link);
  const open = (gap: Gap): Ask | undefined => {
    const opening = openingOf(survey, link, gap);
    return (
      opening && {
        key: opening.key,
        link,
        size: 1,
        questions: () => [askWhich(survey, opening) ?? askSome(survey, opening)],
      }
    );
  };
  const aboutEdge = {
    yesNo: () => (isDeniable(link) ? { key, link, size: 2 } : undefined),
    forward: () => open("to"),
    backward: () => open("from"),
  };
  const aboutUse = {
    import: () => withInventedTwin(survey, askImport(survey, link)),
    signature: () => withInventedTwin(survey, askSignature(survey, link)),
  };
  // How to use a name matters more to a user than what contains it.
  for (const ways of link.relation.kind === "CONTAINS" ? [aboutUse, aboutEdge] : [aboutEdge]) {
    for (const [, way] of shuffled(Object.entries<() => Ask | undefined>(ways), survey.seed, ([name]) => key + name)) {
      const ask = way();
      if (ask !== undefined) yield ask;
    }
  }
}

function withInventedTwin(survey: Survey, question: Question | undefined): Ask | undefined {
  if (question === undefined) return undefined;
  const { form, link } = question;
  const key = `${form} ${link.to.key}`;
  const invented = draw(survey.seed, key, "invented") < inventedShare ? invent(survey, link.to, key) : undefined;
  const questions = invented === undefined ? [question] : [question, askAboutInvented(survey, question, invented)];
  return { key, link, size: questions.length, questions: () => questions };
}
