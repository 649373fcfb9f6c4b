import type { CallEdge } from "../../../../model/graph.js";
import { inlineCode } from "../../naming.js";
import { named } from "../entities.js";
import { recallDescent, recallImport, recallTargets, type Step } from "../steps.js";
import type { Survey } from "../survey.js";
import { isAlwaysNamed, mayReach } from "./reach.js";
import type { Link, Relation } from "./relation.js";

const constructs = ({ to }: Link): boolean => to.symbol?.label === "Class";

export const calls: Relation = {
  kind: "CALLS",
  share: 0.34,
  verb: (link) => (constructs(link) ? "construct" : "call"),
  questions: (from, to, link) =>
    constructs(link)
      ? [
          `does ${from} create an instance of ${to}?`,
          `is ${to} instantiated in ${from}?`,
          `is ${from} one of the places where ${to} gets constructed?`,
          `if the constructor of ${to} changes, is there a call in ${from} to update?`,
        ]
      : [
          `is ${to} called directly by ${from}?`,
          `is ${from} one of the direct callers of ${to}?`,
          `would I find a call to ${to} in the code of ${from}?`,
          `if the signature of ${to} changes, is there a call in ${from} to update?`,
        ],
  isWorthAsking: (survey, link) => edgeOf(survey, link)?.via !== "decorator",
  isDeniable: isAlwaysNamed,
  evidence,
  rulesOut: (survey, link) => !mayReach(survey, link),
  alternatives: (survey, { from }) =>
    recallTargets(survey, "CALLS", from.key, (names) => `Its calls include ${names}.`),
};

function edgeOf({ codebase }: Survey, { from, to }: Link): CallEdge | undefined {
  return codebase.edgesFrom(from.key, "CALLS").find((edge) => edge.to === to.key);
}

function evidence(survey: Survey, link: Link): Step[] {
  const { from, to } = link;
  const owner = to.symbol?.parentKey ?? "";
  const descent = recallDescent(survey, from.symbol?.parentKey ?? "", owner);
  const callee = inlineCode(to.shortName);
  switch (edgeOf(survey, link)?.via) {
    case "self":
      return [{ text: `It calls ${callee} on its own object.` }, ...descent];
    case "super":
      return [{ text: `It calls its base class's ${callee}.` }, ...descent];
    case "class":
    case "receiver":
      return [{ text: `It calls ${callee} on a ${inlineCode(survey.codebase.symbol(owner)?.name ?? "")}.` }];
    case "binding":
      return [{ text: `It calls a native function, which is registered from ${named(to)}.` }];
    default:
      return [{ text: `Its code calls ${callee}.` }, ...recallImport(survey, from, to)];
  }
}
