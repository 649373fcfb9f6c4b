import type { Kind } from "../../kind.js";
import { planFromGraph } from "./graph-plan.js";
import { sampleLinks } from "./links.js";
import { surveyOf } from "./survey.js";

/** Questions about one relation at a time. See docs/kinds/single-hop.md. */
export const singleHop: Kind = {
  name: "single_hop",
  filters: [],
  async plan(context) {
    const wanted = context.settings.counts.single_hop;
    const count = wanted === "all" ? Infinity : wanted;
    const survey = surveyOf(context);
    return { items: planFromGraph(survey, await sampleLinks(context, survey, count), count) };
  },
  duplicateKey: ({ content }) => (content.shape === "chat" ? content.prompt : ""),
};
