import { sum } from "../../model/collections.js";
import type { ModelSettings, TeacherSettings } from "../../model/settings/teacher.js";
import { judgePrompt } from "./judge.js";
import { likelyTokens } from "./size.js";
import { renderPrompt } from "./templates.js";
import type { ExpectedRequest, Prompt, TeacherUsage } from "./types.js";

type Tokens = Pick<TeacherUsage, "inputTokens" | "outputTokens">;

export function expectRequest(prompt: Prompt, outputTokens: number): ExpectedRequest {
  return { role: "teacher", inputTokens: likelyTokens(renderPrompt(prompt, Infinity)), outputTokens };
}

/** `comparedTokens` covers the question, the reference and the answer. */
export function expectJudgement(comparedTokens = 200): ExpectedRequest {
  return { role: "judge", inputTokens: likelyTokens(judgePrompt.text) + comparedTokens, outputTokens: 60 };
}

/** What the requests come to if none is cached and each first attempt is kept. */
export function estimate(
  { teacher, judge = teacher }: TeacherSettings,
  requests: readonly ExpectedRequest[],
): Pick<TeacherUsage, "requests" | "inputTokens" | "outputTokens" | "cost"> {
  const bills = requests.map(({ role, inputTokens, outputTokens }) => {
    const settings = role === "judge" ? judge : teacher;
    // A prompt is cut down to fit the window.
    return { settings, inputTokens: Math.min(inputTokens, settings.contextWindow - outputTokens), outputTokens };
  });
  return { requests: requests.length, ...total(bills) };
}

export function total(bills: readonly (Tokens & { readonly settings: ModelSettings })[]): Tokens & { cost?: number } {
  const cost = sum(
    bills,
    ({ settings: { inputPrice = NaN, outputPrice = NaN }, inputTokens, outputTokens }) =>
      (inputTokens * inputPrice + outputTokens * outputPrice) / 1e6,
  );
  return {
    inputTokens: sum(bills, (bill) => bill.inputTokens),
    outputTokens: sum(bills, (bill) => bill.outputTokens),
    ...(Number.isNaN(cost) ? {} : { cost }),
  };
}
