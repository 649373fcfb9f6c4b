import { loadCodebase } from "../ingest/codebase.js";
import { unique } from "../model/collections.js";
import type { LeftOutKind } from "../model/dataset.js";
import { defined, UserError } from "../model/errors.js";
import type { SynthesisSettings } from "../model/settings/synthesis.js";
import { didYouMean } from "../model/suggest.js";
import type { Database } from "../store/database.js";
import type { Kind, KindContext } from "./kind.js";
import { kinds as builtInKinds } from "./kinds/index.js";
import { lastPassChecks } from "./pipeline/last-pass.js";
import { builtInPrompts } from "./prompts.js";
import { holdoutOf } from "./split.js";
import { checkOverrides } from "./teacher/templates.js";
import { loadTokenizer, tokenCounter } from "./tokens.js";

export interface SynthesisRequest {
  /** The repository's name. */
  readonly repository: string;
  readonly settings: SynthesisSettings;
}

export interface Selection {
  readonly runnable: readonly Kind[];
  readonly leftOut: readonly LeftOutKind[];
}

/** Refuses the names in the settings that only the kinds can judge. */
export function checkSettings({ disabledFilters, teaching }: SynthesisSettings): void {
  const names = unique([
    ...builtInKinds.flatMap(({ filters, ownChecks = [] }) => [...filters.map(({ name }) => name), ...ownChecks]),
    ...Object.values(lastPassChecks),
  ]);
  const unknown = disabledFilters.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, names) || ` The filters are ${names.join(", ")}.`;
    throw new UserError("INVALID_INPUT", `No filter is named ${JSON.stringify(unknown)}.${hint}`, ["disabledFilters"]);
  }
  if (teaching) checkOverrides(builtInPrompts, teaching.prompts);
}

export async function openContext(
  database: Database,
  { repository, settings }: SynthesisRequest,
  signal: AbortSignal,
): Promise<KindContext> {
  const [codebase, tokenizer] = await Promise.all([
    loadCodebase(database, repository),
    loadTokenizer(settings.tokenizer),
  ]);
  const paths = new Map(codebase.files.map(({ hash, path }) => [hash, path]));
  const countTokens = tokenCounter(tokenizer, (hash) =>
    codebase.text(defined(paths.get(hash), "a file with that hash")),
  );
  return { database, codebase, settings, holdout: holdoutOf(settings), countTokens, signal };
}

export function selectKinds(context: KindContext, kinds: readonly Kind[]): Selection {
  const wanted = kinds.filter(({ name }) => context.settings.kinds?.includes(name) ?? true);
  const leftOut = wanted.flatMap((kind) => {
    const reason = kind.unavailable?.(context);
    return reason === undefined ? [] : [{ kind: kind.name, reason }];
  });
  const runnable = wanted.filter(({ name }) => !leftOut.some(({ kind }) => kind === name));
  if (runnable.length > 0) return { runnable, leftOut };
  const reasons = leftOut.map(({ kind, reason }) => ` ${kind}: ${reason}`).join("");
  throw new UserError("UNAVAILABLE", `None of the chosen kinds can run.${reasons}`, ["kinds"]);
}
