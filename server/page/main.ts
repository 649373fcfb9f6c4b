import type { DatasetReport } from "../../model/dataset.js";
import { logIn, query } from "./api.js";
import { Deck } from "./deck.js";
import { byId, count, element, showProblem } from "./dom.js";
import { jobPanel, type JobRow, jobsField } from "./jobs.js";
import { reportPanels } from "./report.js";

interface DatasetRow {
  readonly id: string;
  readonly repositoryName: string;
  readonly state: string;
  readonly updatedAt: string;
  /** An ingest changes it, and with it what is stale. */
  readonly revision: string | null;
}

interface Overview {
  readonly repositories: readonly (Pick<DatasetRow, "revision"> & { datasets: Omit<DatasetRow, "revision">[] })[];
  readonly jobs: readonly JobRow[];
}

const POLL_MS = 1500;
const overviewQuery = `{
  repositories(limit: 1000) { revision datasets { id repositoryName state updatedAt } }
  ${jobsField}
}`;
const reportQuery = "query ($id: ID!) { datasets(where: { id: { eq: $id } }) { report staleCount } }";

const picker = byId<HTMLSelectElement>("datasets");
const seed = byId<HTMLInputElement>("seed");
let datasets: readonly DatasetRow[] = [];
let deck: Deck | undefined;
/** What is on the screen, and the way to stop its late answers from drawing over the next. */
let view = { key: "", closing: new AbortController() };

const actions: readonly (readonly [button: string, key: string, act: (deck: Deck) => Promise<void>])[] = [
  ["accept", "a", (open) => open.decide("accepted")],
  ["reject", "r", (open) => open.decide("rejected")],
  ["undo", "u", (open) => open.decide(null)],
  ["previous", "arrowleft", (open) => open.move(-1)],
  ["next", "arrowright", (open) => open.move(1)],
];

async function update(): Promise<void> {
  const { repositories, jobs } = await query<Overview>(overviewQuery);
  byId("jobs").replaceChildren(...jobPanel(jobs));
  const latest = repositories
    .flatMap(({ revision, datasets: own }) => own.map((dataset) => ({ ...dataset, revision })))
    .sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt));
  if (JSON.stringify(latest) !== JSON.stringify(datasets)) {
    const chosen = picker.value || location.hash.slice(1);
    datasets = latest;
    picker.replaceChildren(...datasets.map((row) => new Option(labelOf(row), row.id, false, row.id === chosen)));
  }
  await showDataset();
}

function labelOf({ id, repositoryName, state }: DatasetRow): string {
  return `${repositoryName} · ${id.slice(0, 8)} · ${state}`;
}

/** Draws the chosen dataset, unless nothing about it has changed. */
async function showDataset(): Promise<void> {
  const dataset = datasets.find(({ id }) => id === picker.value);
  const key = JSON.stringify([dataset, seed.value]);
  if (key === view.key) return;
  view.closing.abort();
  view = { key, closing: new AbortController() };
  const { signal } = view.closing;
  deck = undefined;
  byId("review").hidden = true;
  showProblem("");
  if (dataset === undefined) return showReport('There is no dataset yet. Make one with "repotutor build".');

  type Answer = { datasets: { report: DatasetReport | null; staleCount: number }[] };
  const [found] = (await query<Answer>(reportQuery, { id: dataset.id })).datasets;
  if (signal.aborted) return;
  if (!found?.report) return showReport("This dataset is not finished.");
  const advice = `${count(found.staleCount)} samples are stale, and are left out of batches and exports. "repotutor refresh" replaces them.`;
  showReport(found.staleCount > 0 ? advice : "", found.report);
  const dealt = await Deck.deal({ dataset: dataset.id, seed: Math.trunc(Number(seed.value)) }, signal);
  if (!signal.aborted) deck = dealt;
}

function showReport(notice: string, report?: DatasetReport): void {
  const notices = notice ? [element("p", "notice", notice)] : [];
  byId("report").replaceChildren(...notices, ...(report ? reportPanels(report) : []));
}

function perform(act: (deck: Deck) => Promise<void>): void {
  if (deck) act(deck).then(() => showProblem(""), showProblem);
}

for (const [button, , act] of actions) byId(button).addEventListener("click", () => perform(act));

document.addEventListener("keydown", (event) => {
  const act = actions.find(([, key]) => key === event.key.toLowerCase())?.[2];
  if (!act || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  perform(act);
});

for (const control of [picker, seed]) {
  control.addEventListener("change", () => {
    control.blur();
    history.replaceState(null, "", `#${picker.value}`);
    showDataset().catch(showProblem);
  });
}

byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  logIn(byId<HTMLInputElement>("token").value.trim());
  update().catch(showProblem);
});

for (;;) {
  await update().catch((problem: unknown) => {
    view.key = "";
    showProblem(problem);
  });
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
