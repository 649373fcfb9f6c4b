import { compareText, getOrCreate } from "../../model/collections.js";
import type { KindReport, Output } from "../../model/dataset.js";
import { defined } from "../../model/errors.js";
import type { KindName, Sample } from "../../model/sample.js";

type Entry = Pick<Sample, "verdict" | "reason" | "detail" | "folder" | "split" | "tokens">;
type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

/** Counts what became of one kind's samples. */
export class KindAccounts {
  private readonly totals = { kept: 0, rejected: 0, failed: 0 };
  private readonly reasons = { rejected: new Map<string, number>(), failed: new Map<string, number>() };
  private readonly missing = new Set<string>();
  private readonly outputs = new Map<string, Mutable<Output>>();
  private readonly lengths: Record<number, number> = {};

  add({ verdict, reason, detail, folder, split, tokens = 0 }: Entry): void {
    this.totals[verdict]++;
    if (reason === "MISSING_DEPENDENCY") this.missing.add(defined(detail));
    if (verdict !== "kept") {
      const counts = this.reasons[verdict];
      counts.set(defined(reason), (counts.get(defined(reason)) ?? 0) + 1);
      return;
    }
    const output = getOrCreate(this.outputs, `${folder}/${split === "train" ? 0 : 1}`, () => ({
      folder: defined(folder),
      split: defined(split),
      rows: 0,
      tokens: 0,
      longestTokens: 0,
    }));
    const length = 2 ** Math.ceil(Math.log2(tokens));
    this.lengths[length] = (this.lengths[length] ?? 0) + 1;
    output.rows++;
    output.tokens += tokens;
    output.longestTokens = Math.max(output.longestTokens, tokens);
  }

  report(kind: KindName, figures: KindReport["figures"]): KindReport {
    const { kept, rejected, failed } = this.totals;
    return {
      kind,
      planned: kept + rejected + failed,
      ...this.totals,
      rejectedFor: Object.fromEntries(byKey(this.reasons.rejected)),
      failedFor: Object.fromEntries(byKey(this.reasons.failed)),
      ...(this.missing.size > 0 && { missing: [...this.missing].sort(compareText) }),
      outputs: byKey(this.outputs).map(([, output]) => output),
      lengths: this.lengths,
      figures,
    };
  }
}

function byKey<Value>(map: ReadonlyMap<string, Value>): [string, Value][] {
  return [...map].sort(([a], [b]) => compareText(a, b));
}
