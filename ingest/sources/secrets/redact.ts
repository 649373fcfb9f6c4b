import { assignedSecrets } from "./assigned.js";
import { knownFormats, privateKeys, urlPasswords } from "./formats.js";
import { placedPasswords, randomAfterLabel } from "./labelled.js";

const finders = [knownFormats, privateKeys, urlPasswords, assignedSecrets, randomAfterLabel, placedPasswords];

/**
 * Overwrites each secret with `x`, which is harmless in a string, a comment and a name alike.
 * Length and newlines are kept, so code still parses and every position stays true.
 */
export function redactSecrets(text: string): string {
  const spans = finders.flatMap((find) => [...find(text)]).sort((a, b) => a.start - b.start);
  let redacted = "";
  for (const { start, end } of spans) {
    redacted += text.slice(redacted.length, start);
    redacted += text.slice(redacted.length, end).replaceAll(/[^\n]/g, "x");
  }
  return redacted + text.slice(redacted.length);
}
