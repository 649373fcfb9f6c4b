import { join } from "node:path";
import { folderWith } from "./folder.js";

const right = "from shop import with_tax\n\ndef gross(price):\n    return with_tax(price)";
const block = (code) => `\`\`\`python\n${code}\n\`\`\``;

/** A task on the library in shop.ts, and one answer of each sort. */
export const task = {
  id: "gross",
  language: "python",
  prompt: "With shop, write `gross(price)`, which adds the sales levy.",
  entry: "gross",
  tests: "assert gross(10) == 12",
  reference: right,
};

export const answers = {
  right: `<think>\n${block("def gross(price): return 0")}\n</think>\nImport it:\n${block("import shop")}\nThen:\n${block(right)}`,
  unfenced: right,
  alone: block("def gross(price):\n    return price * 1.2"),
  wrong: block(right.replace("(price)", "(price, more)")),
  invented: block(right.replaceAll("with_tax", "add_tax")),
  foreign: block(`import no_such_package\n${right}`),
  broken: block("def gross(price:"),
  prose: "I do not know that library.",
};

/** The path of a new file with one of these on each line. */
export function jsonLines(values) {
  return join(folderWith({ "lines.jsonl": values.map((value) => JSON.stringify(value)).join("\n") }), "lines.jsonl");
}
