import { unique } from "../../../model/collections.js";
import { defined } from "../../../model/errors.js";
import type { ImportEdge } from "../../../model/graph.js";
import type { Draft } from "../../../model/sample.js";
import type { Design } from "../architecture/design.js";
import { claimsOf, type Statement } from "../architecture/statement.js";
import { someOf } from "../architecture/wording.js";
import { inlineCode, libraryPhrase, listed } from "../naming.js";

export const cycleConsequence =
  "Whichever of these files is read first is still incomplete when the loop comes back to it, so its names can be " +
  "missing, depending on the order of imports. None of them can be used or tested without the others.";

export function cycleRemedy(low: string, high: string, needed: string, user: string): string {
  return (
    `If ${low} really must have ${needed} from ${high}, either extract that into a new module that both import, or invert ` +
    `the dependency: let ${user} take it as a parameter, or publish an event that ${high} subscribes to.`
  );
}

/** "`a` imports `b`, which imports `c`." */
export function importChain(chain: readonly ImportEdge[]): Statement {
  const steps = chain.map(({ to }) => `imports ${inlineCode(to)}`);
  return { text: `${inlineCode(defined(chain[0]).from)} ${steps.join(", which ")}.`, edges: chain };
}

/** The cycle that an import from `path` to the start of the chain closes. */
export function loopOf(path: string, chain: readonly ImportEdge[]): Statement {
  const files = [path, ...chain.map(({ from }) => from), path];
  return { text: `That closes an import cycle: ${files.map(inlineCode).join(" → ")}.`, edges: chain };
}

/** The shortest loop through each file of a real cycle, each loop once. */
export function existingLoops(design: Design): ImportEdge[][] {
  const loops = design.paths
    .filter((path) => design.cycleOf(path).length > 1)
    .map((path) => defined(design.shortestLoad(path, path)));
  return [...new Map(loops.map((loop) => [JSON.stringify(loop.map(({ from }) => from).sort()), loop])).values()];
}

/** Shows the imports of a loop's files, and asks what is wrong. */
export function diagnosisDraft(design: Design, loop: readonly ImportEdge[]): Draft {
  const { codebase } = design;
  const paths = loop.map(({ from }) => from);
  const [first, ...rest] = loop;
  const listings = paths.toSorted().map((path) => {
    const imports = design
      .importsOf(path)
      .filter((edge, at) => loop.includes(edge) || (at < 4 && !edge.deferred && !edge.typeOnly));
    return `${inlineCode(path)} imports ${listed(imports.map(({ to }) => inlineCode(to)))}.`;
  });
  const weakest = loop
    .map((edge) => ({ edge, used: usedAcross(design, edge) }))
    .reduce((least, next) => (next.used.length < least.used.length ? next : least));
  const [low, high] = [inlineCode(weakest.edge.from), inlineCode(weakest.edge.to)];
  const remedy =
    weakest.used.length === 0
      ? `Look first at the import of ${high} in ${low}. ${cycleRemedy(low, high, "something", "the code that needs it")}`
      : `The thinnest link is from ${low} to ${high}, where it uses ${someOf(weakest.used)}. ${cycleRemedy(low, high, "that", "the code that uses it")}`;
  const cycle = loopOf(defined(first).from, rest);
  return {
    folder: "contrast_sft",
    content: {
      shape: "chat",
      prompt: `In ${libraryPhrase(codebase, defined(codebase.file(defined(first).from)))}, these are some of the imports that run on loading.\n\n${listings.join("\n")}\n\nIs anything wrong with this structure? If so, what does it cause, and how would you mend it?`,
      reasoning: `I follow the imports. ${importChain(loop).text} That is where I began.`,
      answer: [`Yes. ${cycle.text.replace("That closes", "There is")}`, cycleConsequence, remedy].join("\n\n"),
    },
    files: paths,
    symbols: [],
    claims: claimsOf([importChain(loop)]),
    verified: "graph",
    meta: { task: "diagnose", fault: "cycle" },
  };
}

function usedAcross(design: Design, { from, to }: ImportEdge): string[] {
  const { codebase } = design;
  const targets = [from, ...codebase.symbolsIn(from).map(({ key }) => key)]
    .flatMap((key) => codebase.edgesFrom(key))
    .flatMap((edge) => codebase.symbol(edge.to) ?? [])
    .filter(({ locations }) => locations.some(({ path }) => path === to));
  return unique(targets.map((symbol) => design.nameOf(design.outermost(symbol).key)));
}
