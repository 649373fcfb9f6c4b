import { sum } from "../model/collections.js";
import type { DatasetPlan, Estimate } from "../model/dataset.js";
import { paced } from "../model/paced.js";
import type { TeacherSettings } from "../model/settings/teacher.js";
import type { Database } from "../store/database.js";
import {
  checkSettings,
  rehearseKinds,
  type Selection,
  selectKinds,
  type SynthesisRequest,
  withContext,
} from "./context.js";
import type { Kind, KindContext } from "./kind.js";
import { kinds as builtInKinds } from "./kinds/index.js";
import { estimate } from "./teacher/estimate.js";
import type { ExpectedRequest } from "./teacher/types.js";

/** What a dataset would take, if no reply is cached. It stores nothing and asks no teacher. */
export async function planDataset(
  database: Database,
  request: SynthesisRequest,
  signal: AbortSignal,
  kinds: readonly Kind[] = builtInKinds,
): Promise<DatasetPlan> {
  checkSettings(request.settings);
  return withContext(database, request, signal, async (context) => planOf(context, await selectKinds(context, kinds)));
}

/** The plan, after trying the sandbox and one of the repository's tests. `tried` says how that went. */
export async function dryRun(
  database: Database,
  request: SynthesisRequest,
  signal: AbortSignal,
): Promise<DatasetPlan & { tried: string[] }> {
  checkSettings(request.settings);
  return withContext(database, request, signal, async (context) => {
    const selection = await rehearseKinds(context, await selectKinds(context, builtInKinds));
    return { ...(await planOf(context, selection)), tried: selection.notes };
  });
}

async function planOf(context: KindContext, { runnable, leftOut }: Selection): Promise<DatasetPlan> {
  const { signal } = context;
  const { teaching } = context.settings;
  const needs = [];
  for (const kind of runnable) {
    const need = { kind: kind.name, samples: 0, requests: [] as ExpectedRequest[] };
    for await (const item of paced((await kind.plan(context)).items, signal)) {
      const { samples, requests } = item.expect?.() ?? { samples: 1, requests: [] };
      need.samples += samples;
      need.requests.push(...requests);
    }
    needs.push(need);
  }
  const allRequests = needs.flatMap(({ requests }) => requests);
  return {
    repository: context.codebase.repository.name,
    kinds: needs.map(({ kind, samples, requests }) => ({ kind, samples, ...price(teaching, requests) })),
    leftOut,
    total: { samples: sum(needs, ({ samples }) => samples), ...price(teaching, allRequests) },
  };
}

function price(teaching: TeacherSettings | undefined, requests: ExpectedRequest[]): Omit<Estimate, "samples"> {
  return teaching ? estimate(teaching, requests) : { requests: 0, inputTokens: 0, outputTokens: 0 };
}
