import type { PromptTemplate } from "../../teacher/types.js";

/** All of a test's prompts start alike, so that a server computes the start once. */
const opening = `Reference material on {{library}}:

{{context}}

---
`;

const splitInstructions = `${opening}
This test of the library passes:

{{test}}

Its file provides this code, which will precede yours and must not be repeated:

{{given}}

Split the test into a function named {{entry}}, which does the work with the library and returns what is to be checked, and a test of the same framework, which calls that function and makes the assertions. Both go in one file. The function holds no assertion, and takes fixtures and inputs as parameters. The test does not use the library to work out what it checks.`;

const splitForm = `Reply in exactly this form, with plain code between the tags:
<signature>
the function's declaration, without its body
</signature>
<solution>
the function, with its imports
</solution>
<tests>
the test, with its imports
</tests>
<empty>
the function again, valid and with the same signature, but doing nothing and returning empty or default values
</empty>`;

export const splitPrompt: PromptTemplate = { name: "utilization.split", text: `${splitInstructions}\n\n${splitForm}` };

export const repairPrompt: PromptTemplate = {
  name: "utilization.repair",
  text: `${splitInstructions}

Attempt {{round}} was:

{{attempt}}

It was turned down:

{{problem}}

Mend it, without weakening the assertions.

${splitForm}`,
};

export const describePrompt: PromptTemplate = {
  name: "utilization.describe",
  text: `${opening}
A student who has studied the library is to write this function:

{{solution}}

The answer will be scored by this test, which the student never sees:

{{tests}}

Write the statement of the task. The student sees only the statement, the signature and the helpers and fixtures that the function uses.

Rules:
- Say what each parameter is, what the function must do, step by step and with every input that it needs, and what it returns, with each value's type and in the order of the code.
- Anyone who follows the statement and knows the library must pass the test.
- Do not give the values that the test expects, except as inputs, and do not mention the test.
- Leave it to the student to know which APIs do the work: name one only where nothing else would pin the task down. Write no block of code.

Reply with the statement between <description> and </description>.`,
};

export const solvePrompt: PromptTemplate = {
  name: "utilization.solve",
  text: `${opening}
Solve this task.

<task>
{{task}}
</task>

Work the results out with the library, and use only APIs that exist. Give the function with its imports as one fenced block of code, with no test and no main program.`,
};

export const prompts = [splitPrompt, repairPrompt, describePrompt, solvePrompt];
