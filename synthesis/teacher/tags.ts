// Replies are asked for between tags, not as JSON: servers disagree on `response_format`, and models misquote code.

/** The text of each `<tag>…</tag>`, without blank lines at its ends. Empty ones are left out. */
export function allTagged(text: string, tag: string): string[] {
  return Array.from(text.matchAll(new RegExp(`<${tag}>((?:(?!<${tag}>).)*?)</${tag}>`, "gs")), ([, inner = ""]) =>
    inner.trim(),
  ).filter((inner) => inner !== "");
}

/** The last one counts, since a model may draft before it answers. */
export function tagged(text: string, tag: string): string | undefined {
  return allTagged(text, tag).at(-1);
}
