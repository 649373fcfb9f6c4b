import type { PromptTemplate } from "../../teacher/types.js";

/** It gives no answers, so the teacher cannot word a question to suit one. */
export const paraphrasePrompt: PromptTemplate = {
  name: "single-hop-paraphrase",
  text: `Reword these {{count}} questions about {{library}}, a {{language}} library, as different developers would ask them: one in a hurry, one debugging, one reviewing a change, one new to the library. Some of the questions are alike, and your versions must not be.

{{questions}}

Each version must:
- ask exactly what its original asks, in the same direction, so that the same answer is right. A yes/no question stays one, and is never negated.
- keep every name that stands in backticks, in backticks and unchanged, and add no other.
- name both {{library}} and {{language}}.
- stand alone, and neither hint at the answer nor state facts about the library.

Write one <question>…</question> for each original, in the same order.

Then write <name>…</name> {{nameCount}} time(s), each with one identifier that a developer might wrongly believe to be the name of a {{noun}} like {{example}}, in the same style.`,
};

export const answerPrompt: PromptTemplate = {
  name: "single-hop-answer",
  text: `{{context}}

Answer this question about {{library}} from the reference material above. It may ask about a relation that does not hold, or a name that does not exist: then say so, and say what is true instead. Put names in backticks, and use only real ones. Keep the answer to a few sentences. If it is a yes/no question, begin the answer with the yes or the no.

<question>
{{question}}
</question>`,
};
