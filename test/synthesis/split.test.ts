import { expect, test } from "@jest/globals";
import { holdoutOf, splitOf } from "../../synthesis/split.js";
import { chatDraft } from "../support/datasets.js";

const settings = { seed: 0, testShare: 0.05 };
const holdout = holdoutOf(settings);
const edges = Array.from({ length: 4000 }, (_, index) => ({ kind: "CALLS", from: `f${index}`, to: "g", holds: true }));
const heldOut = edges.find((edge) => holdout.hasEdge(edge));
const trained = edges.find((edge) => !holdout.hasEdge(edge));

test("about the asked share of edges is held out, and none at a share of 0", () => {
  expect(edges.filter((edge) => holdout.hasEdge(edge)).length / edges.length).toBeCloseTo(0.05, 1);
  expect(edges.some((edge) => holdoutOf({ seed: 0, testShare: 0 }).hasEdge(edge))).toBe(false);
});

test("one held-out edge keeps a sample of any kind out of training", () => {
  const stating = (...claims) => chatDraft("Q", "A", { folder: "compositional", claims });
  expect(splitOf(settings, "item", stating(trained))).toBe("train");
  expect(splitOf(settings, "item", stating(trained, heldOut))).toBe("test");
});

test("so does a held-out test", () => {
  const key = edges.map(({ from }) => from).find((candidate) => holdout.hasTest(candidate));
  expect(splitOf(settings, "item", chatDraft("Q", "A", { claims: [trained], tests: [key] }))).toBe("test");
});

test("samples that state no edge stay with the rest of their item", () => {
  const splitsOf = (prompt) => edges.map(({ from }) => splitOf(settings, from, chatDraft(prompt)));
  expect(splitsOf("One wording")).toEqual(splitsOf("Another"));
  expect(splitsOf("One wording")).toContain("test");
});

test("a document is always trained on", () => {
  const document = chatDraft("", "", { content: { shape: "document", parts: [] }, claims: [heldOut] });
  expect(splitOf(settings, "item", document)).toBe("train");
});
