import type { Codebase } from "../../ingest/codebase.js";
import type { GraphSymbol } from "../../model/graph.js";
import type { Task } from "../tasks/task.js";

/** What a task's context must not give away. */
export interface Withheld {
  hasFile(path: string): boolean;
  /** Whether it is defined in a module to write, or is a copy of one that is. */
  hasSymbol(symbol: GraphSymbol): boolean;
  /** Whether a text repeats part of the tests or the reference, as a README or a copy of a file may. */
  isQuotedIn(text: string): boolean;
}

/** Fewer words in a row than this are an idiom. */
const RUN_LENGTH = 10;

export function withheldFrom(codebase: Codebase, task: Task): Withheld {
  const paths = task.suite === "modules" ? task.paths : [];
  const moduleWords = spaced(paths.flatMap((path) => wordsOf(codebase.text(path))));
  const shownLines = new Set(task.prompt.split("\n").map((line) => line.trim()));
  const shownWords = spaced(wordsOf(task.prompt));
  const runsByLength = hiddenTexts(codebase, task).flatMap((text) => {
    // With the lines that the prompt shows, a short solution could be quoted whole and still share no full run.
    const unshown = text.split("\n").filter((line) => !shownLines.has(line.trim()));
    return [wordsOf(text), wordsOf(unshown.join("\n"))].map((words) => {
      const length = Math.min(RUN_LENGTH, words.length);
      return { length, runs: new Set(runsOf(words, length).filter((run) => !shownWords.includes(run))) };
    });
  });
  return {
    hasFile: (path) => paths.includes(path),
    hasSymbol: ({ locations }) =>
      paths.length > 0 &&
      locations.some((location) => moduleWords.includes(spaced(wordsOf(codebase.excerpt(location))))),
    isQuotedIn(text) {
      const words = wordsOf(text);
      return runsByLength.some(({ length, runs }) => runsOf(words, length).some((run) => runs.has(run)));
    },
  };
}

function hiddenTexts(codebase: Codebase, task: Task): string[] {
  switch (task.suite) {
    case "tested":
    case "untested":
      return [task.given, task.tests, task.reference].filter((text) => text !== undefined);
    case "modules":
      return task.paths.map((path) => codebase.text(path));
    case "relations":
      return [];
  }
}

/** Layout and punctuation play no part, so a reformatted copy is still found. */
function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\d_]+/gu) ?? [];
}

function runsOf(words: readonly string[], length: number): string[] {
  const count = length === 0 ? 0 : words.length - length + 1;
  return Array.from({ length: count }, (_, start) => spaced(words.slice(start, start + length)));
}

function spaced(words: readonly string[]): string {
  return ` ${words.join(" ")} `;
}
