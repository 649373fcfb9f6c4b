import type { Parse } from "../syntax/parser.js";

/** How a language's tests are taken apart, and its snippets made whole. */
export interface Testing {
  /** Paths of the files that may hold a test file's fixtures, though it imports none of them. */
  companionsOf?(path: string): string[];
  readTests(file: TestFile, parse: Parse): WrittenTest[];
  /** Nothing for a fragment, which cannot be judged by running it. */
  asProgram(code: string, parse: Parse): Program | undefined;
}

export interface TestFile {
  readonly text: string;
  /** The texts of its companions. */
  readonly companions: readonly string[];
  /** The library's file that is imported on a line: how users name it, and what it declares. */
  libraryImportAt(line: number): { readonly moduleName?: string; readonly names: readonly string[] } | undefined;
}

export interface WrittenTest {
  /** The line on which it ends. */
  readonly endLine: number;
  /** What it is about, as an identifier or in words. */
  readonly title: string;
  /** The test as written, in its file without the other tests. */
  readonly untouched: Pick<Split, "given" | "tests">;
  /** What this code, or else the test, needs of the file, and no more. */
  surroundings(code?: string): Surroundings;
  /** The best first. None is known to be right until it has been run. */
  splits(): Split[];
}

/** None of these holds a test. */
export interface Surroundings {
  /** Helpers, which precede the solution. */
  readonly given: string;
  /** Set-up that the framework runs: shared fixtures, and the class or suite around the test. */
  readonly fixtures: string;
}

/** A test as a function that uses the library, and assertions on what it returns. */
export interface Split {
  /** The function's name. */
  readonly entry: string;
  readonly signature: string;
  readonly results: readonly Result[];
  /** The literal values that the steps work with. */
  readonly literals: readonly string[];
  readonly given: string;
  readonly solution: string;
  readonly tests: string;
  /** Returns values of the right shape that hold nothing. */
  readonly empty: string;
  /** Returns what the assertions expect, where they spell all of it out. */
  readonly constant?: string;
  /** Every name that the solution and tests define, where that saves compiling. */
  readonly defines?: readonly string[];
}

export interface Result {
  readonly name: string;
  /** For a value that the assertions say too little about: "whether `a == b`". */
  readonly meaning?: string;
  readonly constant?: string;
}

export interface Program {
  readonly code: string;
  /** What its success proves. Nothing runs a function that is never called, or compiles a template that is never used. */
  readonly proves?: "compiled" | "executed";
}
