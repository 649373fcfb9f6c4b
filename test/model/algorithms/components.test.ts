import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { stronglyConnectedComponents, topologicalOrder } from "../../../model/algorithms/components.js";

const nodes = "abcdefgh".split("");
const anyEdges = fc.array(fc.tuple(fc.constantFrom(...nodes), fc.constantFrom(...nodes)), { maxLength: 20 });
const successorsIn = (edges) => (node) => edges.filter(([from]) => from === node).map(([, to]) => to);

function reaches(edges, from, to) {
  const seen = new Set([from]);
  for (const node of seen) for (const next of successorsIn(edges)(node)) seen.add(next);
  return seen.has(to);
}

test("nodes share a component when they reach each other, and what a node reaches never comes later", () => {
  fc.assert(
    fc.property(anyEdges, (edges) => {
      const components = stronglyConnectedComponents(nodes, successorsIn(edges));
      const place = (node) => components.findIndex((members) => members.includes(node));
      expect(components.flat().sort()).toEqual(nodes);
      for (const [a, b] of edges) expect(Math.sign(place(a) - place(b))).toBe(reaches(edges, b, a) ? 0 : 1);
    }),
    { seed: 1 },
  );
});

test("the order of nodes and edges does not show in the result", () => {
  fc.assert(
    fc.property(anyEdges, (edges) => {
      expect(topologicalOrder(nodes.toReversed(), successorsIn(edges.toReversed()))).toEqual(
        topologicalOrder(nodes, successorsIn(edges)),
      );
    }),
    { seed: 1 },
  );
});

test("a chain far deeper than the call stack is ordered, and its link to an outside node is ignored", () => {
  const chain = Array.from({ length: 50_000 }, (_, index) => String(index));
  expect(topologicalOrder(chain, (node) => [String(Number(node) + 1)])).toEqual(chain.toReversed());
});
