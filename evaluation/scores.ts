import { groupBy, sum } from "../model/collections.js";
import { defined } from "../model/errors.js";
import { type Answer, type Mark, markMeanings, type Marks, type Measure, type Score } from "../model/evaluation.js";
import { chanceAtK, meanDifference, meanShare } from "./statistics.js";
import type { Task } from "./tasks/task.js";

export interface MarkedAttempt extends Pick<Answer, "model" | "mode"> {
  readonly task: Pick<Task, "id" | "suite" | "group">;
  readonly marks: Marks;
}

interface Metric {
  readonly name: string;
  readonly mark: Mark;
  readonly k: number;
}

const namesAtK: Partial<Record<Mark, string>> = { compiled: "compilation", passed: "pass" };

/** A score for each suite, model and mode, in the order in which they first appear. */
export function scoresOf(attempts: readonly MarkedAttempt[], ks: readonly number[]): Score[] {
  const metrics = (Object.keys(markMeanings) as Mark[]).flatMap((mark): Metric[] => {
    const name = namesAtK[mark];
    return name === undefined ? [{ name: mark, mark, k: 1 }] : ks.map((k) => ({ name: `${name}@${k}`, mark, k }));
  });
  return partition(attempts, ({ task }) => task.suite).flatMap((suite) => {
    const entries = partition(suite, ({ model, mode }) => `${mode} ${model}`);
    return entries.map((entry, place) => scoreOf(metrics, entry, place === 0 ? [] : defined(entries[0])));
  });
}

function scoreOf(metrics: readonly Metric[], own: readonly MarkedAttempt[], baseline: readonly MarkedAttempt[]): Score {
  const { task, model, mode } = defined(own[0]);
  const measures = metrics.flatMap((metric): [string, Measure][] => {
    const [shares, before] = [sharesByGroup(metric, own), sharesByGroup(metric, baseline)];
    if (shares.size === 0) return [];
    const changes = [...shares].flatMap(([group, share]) =>
      before.has(group) ? [share - defined(before.get(group))] : [],
    );
    const change = changes.length > 0 ? meanDifference(changes) : undefined;
    return [[metric.name, { ...meanShare([...shares.values()]), change }]];
  });
  const tasks = new Set(own.map((attempt) => attempt.task.id)).size;
  return { suite: task.suite, model, mode, tasks, answers: own.length, measures: Object.fromEntries(measures) };
}

/** A task with fewer than k answers has no unbiased estimate, and is left out of the metric. */
function sharesByGroup({ mark, k }: Metric, attempts: readonly MarkedAttempt[]): Map<string, number> {
  const marked = attempts.filter(({ marks }) => marks[mark] !== undefined);
  const estimates = partition(marked, ({ task }) => task.id)
    .filter(({ length }) => length >= k)
    .map((answers) => ({
      group: defined(answers[0]).task.group,
      share: chanceAtK(answers.length, answers.filter(({ marks }) => marks[mark]).length, k),
    }));
  return new Map(
    Array.from(
      groupBy(estimates, ({ group }) => group),
      ([group, members]) => [group, sum(members, ({ share }) => share) / members.length],
    ),
  );
}

function partition<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  return [...groupBy(items, keyOf).values()];
}
