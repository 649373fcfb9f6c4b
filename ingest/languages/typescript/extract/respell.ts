/** Modifiers that the grammar predates: `interface Box<in out T>` and `export type * from`. */
const NEWER_MODIFIER =
  /(?:in out|in|out)(?= [A-Z]\w*(?:\s*[,>=]| extends ))(?<=(?:[<,]\s*|\*\/\s*|\/\/.*\n\s*)(?:in out|in|out))|type(?= \*)(?<=export type)/g;

/** The last blank before a line's opening `<T>(`. */
const GENERIC_SIGNATURE = /[ \t](?=<(?:\n|(?:const )?[A-Z]\w*(?: extends|,| =|>\()))(?<=\n[ \t]+)/g;

/** Rewrites valid TypeScript that the grammar cannot read. Every offset stays where it was. */
export function respell(source: string): string {
  const text = source.replace(NEWER_MODIFIER, (word) => " ".repeat(word.length));
  // With no semicolon before it, a call signature's `<T>` is read as type arguments of the member above.
  return text.replace(GENERIC_SIGNATURE, (blank, offset: number) => (endsType(text, offset) ? ";" : blank));
}

/** Whether the code before `offset`, comments aside, could be the end of a type. */
function endsType(text: string, offset: number): boolean {
  let before = text.slice(0, offset).trimEnd();
  for (;;) {
    const lineStart = before.lastIndexOf("\n") + 1;
    if (before.endsWith("*/")) before = before.slice(0, Math.max(0, before.lastIndexOf("/*"))).trimEnd();
    else if (before.slice(lineStart).trimStart().startsWith("//")) before = before.slice(0, lineStart).trimEnd();
    else return /([\w)\]}'"]|[^=]>)$/.test(before.slice(-2));
  }
}
