import { type Child, element } from "./dom.js";

const keywords = new Set(
  `as async await break case catch class const continue def else elif enum except export extends finally fn for from
   func if impl import in interface let namespace new package private public raise return static struct switch template
   throw try type use using var void while with yield`.split(/\s+/),
);

// Rough, and the same for every language: it only has to guide the eye.
const token =
  /(?<comment>(?:\/\/|# ).*|\/\*[^]*?\*\/)|(?<string>"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|[\p{L}\w$]+|[^]/gu;

/** Code with line numbers and colours, and with a mark on each of `names` outside comments. */
export function codeBlock(code: string, firstLine: number, names: ReadonlySet<string>): HTMLElement {
  const lines: Child[][] = [[]];
  for (const { 0: text, groups = {} } of code.matchAll(token)) {
    const style = groups.comment ? "comment" : groups.string ? "string" : keywords.has(text) ? "keyword" : "";
    text.split("\n").forEach((piece, index) => {
      if (index > 0) lines.push([]);
      // "./tax.js" names the module `tax`.
      const isNamed = names.has(groups.string && piece.includes("/") ? stemOf(piece.slice(1, -1)) : piece);
      lines.at(-1)?.push(isNamed || style ? element(isNamed ? "mark" : "span", style, piece) : piece);
    });
  }
  const block = element("pre", "");
  lines.forEach((children, index) => {
    const line = block.appendChild(element("span", "line", ...children));
    line.dataset.number = String(firstLine + index);
  });
  block.normalize();
  return block;
}

/** A file's name without its folders and extension. */
export function stemOf(path: string): string {
  return path.replace(/^.*\//, "").replace(/\..*$/, "");
}
