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
  const asks = inTurn(links.map((link) => waysToAsk(survey, link)));
  const items: PlanItem[] = [];
  const asked = new Set<string>();
  let planned = 0;
  // A yes/no question with no sound negative is dropped, so further rounds make up the count.
  while (planned < count) {
    const round = take(asks, count - planned);
    if (round.length === 0) break;
    const pairs = round.filter(({ questions }) => questions === undefined).map(({ link }) => link);
    const negatives = negativesFor(survey, pairs, inventedShare, asked);
    for (const { key, link, size, questions } of round) {
      const negative = negatives.get(link);
      const ask = questions ?? (negative && (() => [affirmed(survey, link), questionOf(survey, negative)]));
      if (ask === undefined) continue;
      planned += size;
      items.push({
        key,
        make: () => ask().map((question) => draftOf(survey, question)),
        expect: () => ({ samples: size, requests: [] }),
      });
    }
  }
  return items;
}

/** One from each in turn, without repeats, until all are spent. */
function* inTurn(turns: Iterator<Ask, undefined>[]): Generator<Ask, undefined> {
  const seen = new Set<string>();
  for (const ways of turns) {
    const { value: ask } = ways.next();
    if (ask === undefined) continue;
    turns.push(ways);
    if (!seen.has(ask.key)) yield ask;
    seen.add(ask.key);
  }
}

function take(asks: Iterator<Ask, undefined>, samples: number): Ask[] {
  const taken: Ask[] = [];
  for (let size = 0; size < samples;) {
    const { value: ask } = asks.next();
    if (ask === undefined) break;
    taken.push(ask);
    size += ask.size;
  }
  return taken;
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
  let formsLeft = link.relation.maxForms ?? Infinity;
  // How to use a name matters more to a user than what contains it.
  for (const ways of link.relation.kind === "CONTAINS" ? [aboutUse, aboutEdge] : [aboutEdge]) {
    for (const [, way] of shuffled(Object.entries<() => Ask | undefined>(ways), survey.seed, ([name]) => key + name)) {
      const ask = formsLeft > 0 ? way() : undefined;
      if (ask === undefined) continue;
      formsLeft--;
      yield ask;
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
