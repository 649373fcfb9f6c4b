import { expect, test } from "@jest/globals";
import { standsAlone } from "../../../synthesis/filters/stands-alone.js";
import { chatDraft } from "../../support/datasets.js";

const reasonFor = (prompt, answer) => standsAlone.judge(undefined, chatDraft(prompt, answer))?.reason;
const code = "```python\napp.run()\n```";

test.each([
  ["What does the code above return?", "A list."],
  ["Given the provided context, what does run do?", "It starts the server."],
  ["What does run do?", "Based on the context, it starts the server."],
  ["What does run do?", "The provided code shows that it starts the server."],
  ["What does run do?", "It calls serve on line 42."],
  ["What does run do?", "That is not shown in the context."],
  ["What does run do?", "As the reference answer says, it serves."],
  [`What does this do?\n${code}`, "According to the provided documentation, it serves."],
])("rejects %j with %j", (prompt, answer) => {
  expect(reasonFor(prompt, answer)).toBe("UNSEEN_CONTEXT");
});

test.each([
  [`${code}\nWhat does the code above do?`, "It serves."],
  ["Start the server.", `${code}\nThe code above blocks until it stops.`],
  [`Fill the blank in the provided code:\n${code}`, "run"],
  ["Copy the given file, using the provided context manager.", "Use copy."],
  ["What does push do?", "It binds the context, so the context shows up in current_app."],
  ["Bind the provided context to the request.", "Use bind."],
  ["Write it.", "```python\n# As in the provided context.\nrun()\n```"],
])("keeps %j with %j", (prompt, answer) => {
  expect(reasonFor(prompt, answer)).toBeUndefined();
});
