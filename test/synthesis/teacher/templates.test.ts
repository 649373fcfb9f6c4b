import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { checkOverrides, renderPrompt } from "../../../synthesis/teacher/templates.js";

const template = { name: "task", text: "{{context}}\n\nUse {x}, {{unknown}} and {{apis}}." };
const passage = (title: string, distance: number) => ({
  title,
  distance,
  text: "x".repeat(300),
  outline: "y".repeat(30),
});

test("braces and dollar signs in code stay text", () => {
  const context = [{ title: "a", text: "{{apis}} $& {0}", distance: 0 }];
  expect(renderPrompt({ template, values: { apis: "{{context}} $1" }, context }, 1000)).toBe(
    "### a\n{{apis}} $& {0}\n\nUse {x}, {{unknown}} and {{context}} $1.",
  );
});

test.each([
  [1000, ["far", "own", "near"]],
  [400, ["far (outline)", "own", "near"]],
  [300, ["far (outline)", "own", "near (outline)"]],
  [190, ["own", "near (outline)"]],
  [160, ["own"]],
  [50, ["own (outline)"]],
])("in a window of %i, the farthest passages give way first", (window, titles) => {
  const context = [passage("far", 2), passage("own", 0), passage("near", 1)];
  expect(renderPrompt({ template, values: { apis: "f" }, context }, window).match(/(?<=### ).*/g)).toEqual(titles);
});

test("background passages never make a prompt too long", () => {
  const passages = fc.array(
    fc.record({
      title: fc.string(),
      text: fc.string({ maxLength: 400, size: "max" }),
      distance: fc.integer({ min: 1, max: 4 }),
    }),
  );
  fc.assert(
    fc.property(
      passages,
      fc.integer({ min: 30, max: 500 }),
      (context, window) =>
        renderPrompt({ template, values: { apis: "f" }, context }, window).length <= window * 3 * 0.75,
    ),
    { seed: 1 },
  );
});

test("an override must name a prompt, and keep its placeholders", () => {
  expect(() => checkOverrides([template], { tsak: "" })).toThrow('No prompt is named "tsak". Did you mean "task"?');
  expect(() => checkOverrides([template], { task: "{{context}} {{unknown}}" })).toThrow("must contain {{apis}}");
  expect(() => checkOverrides([template], { task: "{{apis}} {{context}} {{unknown}}" })).not.toThrow();
});
