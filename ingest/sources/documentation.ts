import { posix } from "node:path";

const formats = new Map([
  [".md", "markdown"],
  [".mdx", "markdown"],
  [".markdown", "markdown"],
  [".rst", "restructuredtext"],
]);

const documentationFolder = /(?:^|\/)(?:docs?|documentation|guides?|manual|wiki|examples|tutorials?)\//i;
/** About the project, or about versions that are gone: a student would learn names that no longer exist. */
const housekeeping =
  /^(?:licen[cs]e|copying|notice|authors|contribut(?:ors|ing)|maintainers|governance|funding|sponsors|backers|code[-_]of[-_]conduct|change[-_]?log|changes|history|news|release[-_]?notes|todo|agents|claude)(?:[-_.]|$)/i;

export function documentationFormatOf(path: string): string | undefined {
  return formats.get(posix.extname(path).toLowerCase());
}

/** Whether a page tells how to use the library: a README, a page at the top, or one in a folder of docs. */
export function isDocumentation(path: string): boolean {
  const name = posix.basename(path);
  if (housekeeping.test(name) || /(?:^|\/)\./.test(path) || /^security\.md$/i.test(path)) return false;
  return name === path || /^readme\./i.test(name) || documentationFolder.test(path);
}
