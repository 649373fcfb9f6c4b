import type { GraphFile, Location } from "../../model/graph.js";
import type { Document, Span } from "../../model/sample.js";
import type { KindContext } from "../kind.js";

/** One file's turn in a sample. No token reaches across the start of a block, so their sizes add up. */
export interface Block {
  readonly path: string;
  readonly form: "whole" | "part" | "excerpt";
  readonly parts: Document["parts"];
  readonly tokens: number;
}

export type Lines = Pick<Location, "startLine" | "endLine">;

/** A file, and what may be shown of it. */
export class Page {
  private readonly lineStarts: number[];
  private readonly hiddenTests: Lines[];
  readonly text: string;

  constructor(
    private readonly context: KindContext,
    readonly file: GraphFile,
  ) {
    const { codebase, holdout, settings } = context;
    // Some languages keep tests inside source files.
    const hidesAll = file.role === "source" && !settings.includeTests;
    this.text = codebase.text(file.path);
    this.lineStarts = [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    this.hiddenTests = codebase
      .symbolsIn(file.path)
      .filter(({ isTest, key }) => isTest && (hidesAll || holdout.hasTest(key)))
      .flatMap(({ locations }) => locations.filter(({ path }) => path === file.path))
      .sort((a, b) => a.startLine - b.startLine);
  }

  startOf(line: number): number {
    return this.lineStarts[line - 1] ?? this.text.length;
  }

  textOf({ startLine, endLine }: Lines): string {
    return this.text.slice(this.startOf(startLine), this.startOf(endLine + 1));
  }

  spansOf({ startLine, endLine }: Lines): Span[] {
    return this.spans(this.startOf(startLine), this.startOf(endLine + 1));
  }

  /** The text between two offsets, without any test that must not be shown. */
  spans(from: number, to: number): Span[] {
    const { hash } = this.file;
    const spans: Span[] = [];
    let start = from;
    for (const { startLine, endLine } of this.hiddenTests) {
      spans.push({ hash, start, end: Math.min(to, this.startOf(startLine)) });
      start = Math.max(start, this.startOf(endLine + 1));
    }
    return [...spans, { hash, start, end: to }].filter((span) => span.start < span.end);
  }

  /** The body under a heading, and then a blank line. */
  block(form: Block["form"], note: string, body: Document["parts"]): Block {
    const { path } = this.file;
    const last = body.at(-1) ?? "\n";
    const endsLine = typeof last === "string" ? last.endsWith("\n") : this.text[last.end - 1] === "\n";
    const parts = [`--- ${path}${note && ` (${note})`} ---\n`, ...body, endsLine ? "\n" : "\n\n"];
    return { path, form, parts, tokens: this.context.countTokens(parts) };
  }

  whole(): Block {
    return this.block("whole", this.text === "" ? "empty" : "", this.spans(0, this.text.length));
  }
}
