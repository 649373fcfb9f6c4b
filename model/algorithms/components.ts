import { compareText } from "../collections.js";
import { defined } from "../errors.js";

export type Successors = (node: string) => Iterable<string>;

interface Visit {
  readonly node: string;
  readonly index: number;
  /** Where the node stands on the stack of nodes that have no component yet. */
  readonly depth: number;
  readonly successors: Iterator<string, undefined>;
  lowLink: number;
  assigned: boolean;
}

/**
 * The strongly connected components among `nodes`, by Tarjan's algorithm without recursion. A component comes after
 * every one that it points to, so with imports as edges, dependencies come first. Members are sorted, the order of the
 * input does not matter, and successors outside `nodes` are ignored.
 */
export function stronglyConnectedComponents(nodes: Iterable<string>, successorsOf: Successors): string[][] {
  const included = new Set(nodes);
  const visits = new Map<string, Visit>();
  const unassigned: Visit[] = [];
  const components: string[][] = [];

  function enter(node: string): Visit {
    const successors = [...successorsOf(node)].filter((next) => included.has(next)).sort(compareText);
    const index = visits.size;
    const depth = unassigned.length;
    const visit = { node, index, depth, successors: successors.values(), lowLink: index, assigned: false };
    visits.set(node, visit);
    unassigned.push(visit);
    return visit;
  }

  function leave(visit: Visit, parent: Visit | undefined): void {
    if (parent !== undefined) parent.lowLink = Math.min(parent.lowLink, visit.lowLink);
    if (visit.lowLink !== visit.index) return;
    const members = unassigned.splice(visit.depth);
    for (const member of members) member.assigned = true;
    components.push(members.map(({ node }) => node).sort(compareText));
  }

  for (const root of [...included].sort(compareText)) {
    const path = visits.has(root) ? [] : [enter(root)];
    while (path.length > 0) {
      const visit = defined(path.at(-1));
      const next = visit.successors.next().value;
      if (next === undefined) {
        path.pop();
        leave(visit, path.at(-1));
        continue;
      }
      const seen = visits.get(next);
      if (seen === undefined) path.push(enter(next));
      else if (!seen.assigned) visit.lowLink = Math.min(visit.lowLink, seen.index);
    }
  }
  return components;
}

/** Every node, after the nodes that it points to. The members of a cycle stand together. */
export function topologicalOrder(nodes: Iterable<string>, successorsOf: Successors): string[] {
  return stronglyConnectedComponents(nodes, successorsOf).flat();
}
