import type { Acceptance, Decision } from "../../model/review.js";
import { query } from "./api.js";
import { byId, count, element, percent, showProblem } from "./dom.js";
import { loadSample } from "./sample.js";

interface Card {
  readonly id: string;
  readonly folder: string;
  readonly split: string;
  readonly verified: string;
  readonly tokens: number;
  review: Decision | null;
}

interface Batch {
  readonly samples: readonly Card[];
  readonly acceptance: Acceptance | null;
}

interface BatchChoice {
  readonly dataset: string;
  readonly seed: number;
}

const reviewMutation = `mutation ($id: ID!, $decision: Decision) {
  reviewSample(id: $id, decision: $decision) { userErrors { message } }
}`;

/** One batch under review. It draws nothing once `closed` has aborted. */
export class Deck {
  private place: number;
  /** The card on the screen, which is behind `place` while the next one loads. */
  private shown?: Card;
  private decisions = 0;

  private constructor(
    private readonly choice: BatchChoice,
    private readonly cards: readonly Card[],
    private readonly closed: AbortSignal,
  ) {
    this.place = Math.max(
      0,
      cards.findIndex(({ review }) => review === null),
    );
  }

  static async deal(choice: BatchChoice, closed: AbortSignal): Promise<Deck> {
    const { samples, acceptance } = await readBatch(choice, "samples { id folder split verified tokens review }");
    const deck = new Deck(choice, samples, closed);
    deck.showAcceptance(acceptance);
    await deck.move(0);
    return deck;
  }

  async move(steps: number): Promise<void> {
    this.place = Math.min(Math.max(0, this.place + steps), this.cards.length - 1);
    const card = this.cards[this.place];
    if (card === undefined) return;
    this.shown = undefined;
    const { text, evidence } = await loadSample(card.id);
    if (this.closed.aborted || card !== this.cards[this.place]) return;
    this.shown = card;
    const { folder, split, tokens, verified, review } = card;
    const facts = [
      `${this.place + 1} of ${this.cards.length}`,
      folder,
      split,
      `${count(tokens)} tokens`,
      `verified: ${verified}`,
    ];
    byId("review").hidden = false;
    byId("batch").replaceChildren(...this.cards.map((one, index) => this.cellOf(one, index)));
    byId("sample").replaceChildren(element("h2", "", [...facts, review ?? "not reviewed"].join(" · ")), ...text);
    byId("evidence").replaceChildren(element("h2", "", "The code that it rests on"), ...evidence);
    byId("sample").scrollTop = byId("evidence").scrollTop = 0;
    for (const block of evidence) {
      const marked = block.querySelector<HTMLElement>(".line:not(:first-child):has(mark)");
      if (marked) block.scrollTop = marked.offsetTop - 0.7 * block.clientHeight;
    }
  }

  /** Only a sample that is on the screen can be judged, so a key that is pressed twice judges no unseen one. */
  async decide(decision: Decision | null): Promise<void> {
    const card = this.shown;
    if (card === undefined) return;
    this.shown = undefined;
    try {
      type Answer = { reviewSample: { userErrors: { message: string }[] } };
      const [refusal] = (await query<Answer>(reviewMutation, { id: card.id, decision })).reviewSample.userErrors;
      if (refusal) throw new Error(refusal.message);
    } catch (error) {
      this.shown ??= card;
      throw error;
    }
    card.review = decision;
    const steps = decision !== null && card === this.cards[this.place] ? 1 : 0;
    const turn = ++this.decisions;
    const [{ acceptance }] = await Promise.all([readBatch(this.choice), this.move(steps)]);
    if (turn === this.decisions) this.showAcceptance(acceptance);
  }

  private cellOf({ review, folder }: Card, index: number): HTMLElement {
    const cell = element("button", review ?? "");
    cell.title = `${index + 1}: ${folder}, ${review ?? "not reviewed"}`;
    cell.tabIndex = -1;
    cell.ariaCurrent = String(index === this.place);
    cell.addEventListener("click", () => void this.move(index - this.place).catch(showProblem));
    return cell;
  }

  private showAcceptance(acceptance: Acceptance | null): void {
    if (this.closed.aborted) return;
    const reviewed = `${this.cards.filter(({ review }) => review !== null).length} of ${this.cards.length} reviewed`;
    byId("acceptance").textContent = acceptance
      ? `${reviewed} · ${percent(acceptance.rate)} accepted (95% interval: ${percent(acceptance.low)} to ${percent(acceptance.high)})`
      : reviewed;
  }
}

async function readBatch(choice: BatchChoice, fields = ""): Promise<Batch> {
  const source = `query ($dataset: ID!, $seed: Int!) {
    reviewBatch(dataset: $dataset, seed: $seed) { acceptance { rate low high } ${fields} }
  }`;
  return (await query<{ reviewBatch: Batch }>(source, choice)).reviewBatch;
}
