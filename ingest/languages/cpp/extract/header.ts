import type { Definition } from "../../../facts.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Span } from "../preprocess/tokens.js";
import type { Place, Reader } from "./reader.js";

export type Header = Pick<Definition, "lines" | "signature" | "doc">;

/** The lines, doc and signature of the declaration at `node`, whose signature stops at the offset `end`. */
export function headerOf(reader: Reader, node: SyntaxNode, place: Place, end: number): Header {
  const { tree, preprocessed, docs } = reader;
  const first = place.template?.node ?? node;
  const prefix = preprocessed.prefixes.get(tree.start(first));
  const lines = [prefix?.line ?? tree.line(first), tree.endLine(node)] as const;
  if (place.isLocal) return { lines };
  const signature = writtenBetween(reader, { start: prefix?.start ?? tree.start(first), end });
  return { lines, signature: signature.replace(/ ?;$/, ""), doc: docs.of(...lines) };
}

/** The header of one name of `int a, *b = &a;`, whose signature has the type and that name's part. */
export function headerOfPart(reader: Reader, node: SyntaxNode, place: Place, part: Span): Header {
  const { tree } = reader;
  const first = tree.child(node, "declarator") ?? node;
  const isFirst = tree.start(first) === part.start;
  const header = headerOf(reader, node, place, isFirst ? part.end : tree.start(first));
  if (header.signature === undefined) return header;
  const signature = isFirst ? header.signature : `${header.signature} ${writtenBetween(reader, part)}`;
  // struct { int x; } origin;
  const definesClass = tree.child(tree.child(node, "type") ?? first, "body") !== undefined;
  return { ...header, signature: definesClass ? signature.replace(/\{.*\} ?/, "{ /* ... */ } ") : signature };
}

/** The source as written, on one line and without comments. */
function writtenBetween({ preprocessed: { source, tokens } }: Reader, { start, end }: Span): string {
  const slice = source.slice(start, end).trimEnd();
  if (!/[\n\t/]| {2}/.test(slice)) return slice;
  let written = "";
  for (let at = firstFrom(tokens, start), token = tokens[at]; token && token.start < end; token = tokens[++at]) {
    const previous = tokens[at - 1];
    const isApart = written !== "" && previous !== undefined && previous.end < token.start;
    const hugsBracket = previous?.line !== token.line && (/[(<]$/.test(written) || /^[)>]/.test(token.text));
    written += isApart && !hugsBracket ? ` ${token.text}` : token.text;
  }
  return written;
}

/** The index of the first span that starts at or after `offset`. */
function firstFrom(spans: readonly Span[], offset: number): number {
  let low = 0;
  for (let high = spans.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((spans[middle]?.start ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
