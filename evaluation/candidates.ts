import { digest } from "../model/hash.js";
import type { Database } from "../store/database.js";
import { tokensBought } from "../store/replies.js";
import { Budget } from "../synthesis/teacher/budget.js";
import { type ReplyCache, replyCache } from "../synthesis/teacher/cache.js";
import { total } from "../synthesis/teacher/estimate.js";
import { Model } from "../synthesis/teacher/model.js";
import { Supplier } from "../synthesis/teacher/supplier.js";
import type { TeacherUsage } from "../synthesis/teacher/types.js";
import type { Attempt } from "./plan.js";
import type { EvaluationRequest, NamedModel } from "./request.js";

export interface ModelUsage extends Omit<TeacherUsage, "unusable"> {
  readonly model: string;
}

/** The client of each live model, by name. A reply is stored as it arrives, and bought only once. */
export async function openCandidates(
  database: Database,
  request: EvaluationRequest,
  evaluation: string,
  signal: AbortSignal,
): Promise<Map<string, Model>> {
  const owner = { repository: request.repository, dataset: evaluation };
  const { tokenBudget } = request;
  const budget = new Budget(tokenBudget === undefined ? Infinity : tokenBudget - (await tokensBought(database, owner)));
  const cache = replyCache(database, owner);
  return new Map(
    request.models.map((model) => {
      const settings = { ...model.settings, temperature: request.settings.temperature ?? model.settings.temperature };
      const supplier = new Supplier(settings, budget, AbortSignal.any([signal]));
      return [model.name, new Model(settings, supplier, scoped(cache, weightsOf(request, model)))];
    }),
  );
}

/** `settled` holds the attempts that an earlier run finished, whose replies this one did not even look up. */
export function usageOf(models: ReadonlyMap<string, Model>, settled: readonly Attempt[]): ModelUsage[] {
  return Array.from(models, ([model, { settings, tally }]) => {
    const reused = settled.filter((attempt) => attempt.model === model && attempt.recorded === undefined).length;
    return { model, ...tally, ...total([{ settings, ...tally }]), cachedReplies: tally.cachedReplies + reused };
  });
}

/** A base model and its fine-tune are often served under one name, so here the address counts too. */
export function weightsOf({ checkpoint = "" }: EvaluationRequest, { settings }: NamedModel): string {
  return digest(settings.model, settings.baseUrl, checkpoint);
}

function scoped(cache: ReplyCache, scope: string): ReplyCache {
  return {
    owner: cache.owner,
    find: (ids) => cache.find(ids.map((id) => digest(scope, id))),
    save: (reply) => cache.save({ ...reply, id: digest(scope, reply.id) }),
  };
}
