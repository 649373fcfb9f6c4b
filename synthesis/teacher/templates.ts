import { sum } from "../../model/collections.js";
import { UserError } from "../../model/errors.js";
import { didYouMean } from "../../model/suggest.js";
import { cautiousTokens } from "./size.js";
import type { Passage, Prompt, PromptTemplate } from "./types.js";

/** Ends the teacher's prompts when the user has chosen a language. */
export const languagePrompt: PromptTemplate = {
  name: "language",
  text: "Write all prose in {{humanLanguage}}. Leave code, names from the code, and the tags of your reply as they are.",
};

const placeholder = /\{\{(\w+)\}\}/g;
/** The rest is for the reply. It does not depend on the cap, so that changing the cap changes no prompt. */
const promptShare = 0.75;

/** Fills the template in one pass, so that braces in code stay text, with as much context as the window takes. */
export function renderPrompt({ template, values, context }: Prompt, window: number): string {
  const fill = (contextText: string): string => {
    const known = new Map(Object.entries({ ...values, context: contextText }));
    return template.text.replace(placeholder, (whole, name: string) => known.get(name) ?? whole);
  };
  return fill(fitPassages(context, window * promptShare - cautiousTokens(fill("")))).trim();
}

/** From the farthest inward, passages become outlines, and then go. Those at distance 0 are shortened last, and stay. */
function fitPassages(passages: readonly Passage[], room: number): string {
  const entries = passages.map((passage) => ({ passage, text: section(passage.title, passage.text) }));
  const farthestFirst = entries.toReversed().sort((a, b) => b.passage.distance - a.passage.distance);
  const background = farthestFirst.filter(({ passage }) => passage.distance > 0);
  const subject = farthestFirst.slice(background.length);
  const outlined = ({ title, text, outline }: Passage): string =>
    outline === undefined ? section(title, text) : section(`${title} (outline)`, outline);
  const steps = [
    [background, outlined],
    [background, () => ""],
    [subject, outlined],
  ] as const;

  let excess = sum(entries, ({ text }) => cautiousTokens(text)) - room;
  for (const [group, shorten] of steps) {
    for (const entry of group) {
      if (excess <= 0) break;
      const shorter = shorten(entry.passage);
      excess -= cautiousTokens(entry.text) - cautiousTokens(shorter);
      entry.text = shorter;
    }
  }
  return entries
    .map(({ text }) => text)
    .join("")
    .trimEnd();
}

function section(title: string, text: string): string {
  return `### ${title}\n${text}\n\n`;
}

/** Refuses an override that would be ignored, or that would leave the teacher without part of its input. */
export function checkOverrides(builtIn: readonly PromptTemplate[], overrides: Readonly<Record<string, string>>): void {
  for (const [name, text] of Object.entries(overrides)) {
    const missing = Array.from(templateNamed(builtIn, name).text.matchAll(placeholder), ([whole]) => whole).find(
      (whole) => !text.includes(whole),
    );
    if (missing)
      throw new UserError("INVALID_INPUT", `The prompt "${name}" must contain ${missing}.`, ["prompts", name]);
  }
}

export function templateNamed(templates: readonly PromptTemplate[], name: string): PromptTemplate {
  const found = templates.find((template) => template.name === name);
  if (found) return found;
  const names = templates.map((template) => template.name);
  const hint = didYouMean(name, names) || ` The prompts are ${names.join(", ")}.`;
  throw new UserError("INVALID_INPUT", `No prompt is named ${JSON.stringify(name)}.${hint}`, ["prompts"]);
}
