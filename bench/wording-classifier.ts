import { groupBy, sum, unique } from "../model/collections.js";
import { shuffled } from "../model/hash.js";

export interface Labelled {
  readonly text: string;
  readonly label: boolean;
}

const folds = 5;
const epochs = 5;
const learningRate = 0.05;

/** How often logistic regression on a text's words guesses its label, on a balanced set, by cross-validation. */
export function wordingAccuracy(texts: readonly Labelled[]): number {
  const classes = [
    ...groupBy(
      shuffled(texts, 0, ({ text }) => text),
      ({ label }) => label,
    ).values(),
  ];
  const size = Math.min(...classes.map(({ length }) => length));
  const rows = shuffled(
    classes.flatMap((members) => members.slice(0, size)),
    1,
    ({ text }) => text,
  ).map(({ text, label }) => ({ words: unique(text.toLowerCase().match(/\w+/g) ?? []), label }));

  let right = 0;
  for (let fold = 0; fold < folds; fold++) {
    const weights = new Map<string, number>();
    const score = (words: readonly string[]): number => sum(words, (word) => weights.get(word) ?? 0);
    for (let epoch = 0; epoch < epochs; epoch++) {
      for (const { words, label } of rows.filter((_, place) => place % folds !== fold)) {
        const step = learningRate * (Number(label) - 1 / (1 + Math.exp(-score(words))));
        for (const word of words) weights.set(word, (weights.get(word) ?? 0) + step);
      }
    }
    right += rows.filter(({ words, label }, place) => place % folds === fold && score(words) > 0 === label).length;
  }
  return right / rows.length;
}
