import type { ApiCoverage, DatasetReport, KindReport } from "../../model/dataset.js";
import { bar, type Child, count, element, percent, table } from "./dom.js";

export function reportPanels({ kinds, leftOut, coverage }: DatasetReport): HTMLElement[] {
  const notes = leftOut.map(({ kind, reason }) => element("p", "", `Left out ${kind}: ${reason}`));
  return [
    panel("Kinds", kindPlot(kinds), ...notes),
    panel("Lengths of kept samples", lengthPlot(kinds)),
    panel("Rejected and failed, by reason", reasonPlot(kinds)),
    panel(
      `API coverage: ${percent(coverage.taughtOnce)} taught, ${percent(coverage.mentioned)} mentioned`,
      modulePlot(coverage),
    ),
  ];
}

function panel(title: string, ...children: readonly Child[]): HTMLElement {
  return element("section", "", element("h2", "", title), ...children);
}

function kindPlot(kinds: readonly KindReport[]): HTMLElement {
  const most = Math.max(...kinds.map(({ planned }) => planned));
  return table(
    ["kind", "kept", "rejected", "failed", ""],
    kinds.map(({ kind, kept, rejected, failed }) => [kind, kept, rejected, failed, bar(most, kept, rejected + failed)]),
  );
}

function lengthPlot(kinds: readonly KindReport[]): HTMLElement {
  const totals = new Map<number, number>();
  for (const [length, samples] of kinds.flatMap(({ lengths }) => Object.entries(lengths))) {
    totals.set(Number(length), (totals.get(Number(length)) ?? 0) + samples);
  }
  const most = Math.max(...totals.values());
  return table(
    ["tokens", "samples", ""],
    [...totals]
      .sort(([a], [b]) => a - b)
      .map(([length, n]) => [`${count(length / 2 + 1)} to ${count(length)}`, n, bar(most, n)]),
  );
}

function reasonPlot(kinds: readonly KindReport[]): HTMLElement {
  const rows = kinds
    .flatMap(({ kind, rejectedFor, failedFor }) =>
      [...Object.entries(rejectedFor), ...Object.entries(failedFor)].map(([reason, n]) => ({ kind, reason, n })),
    )
    .sort((a, b) => b.n - a.n);
  const most = rows[0]?.n;
  if (most === undefined) return element("p", "", "Every planned sample was kept.");
  return table(
    ["reason", "kind", "samples", ""],
    rows.map(({ kind, reason, n }) => [reason, kind, n, bar(most, n)]),
  );
}

/** The modules with most left to teach come first. */
function modulePlot({ modules }: ApiCoverage): HTMLElement {
  return table(
    ["module", "public", "taught", "mentioned", ""],
    modules
      .toSorted((a, b) => b.publicApis - b.taught - (a.publicApis - a.taught))
      .map(({ path, publicApis, taught, mentioned }) => [
        path,
        publicApis,
        taught,
        mentioned,
        bar(publicApis, taught, mentioned - taught),
      ]),
  );
}
