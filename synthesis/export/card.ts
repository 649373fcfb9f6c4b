import { stringify } from "yaml";
import { groupBy, sum } from "../../model/collections.js";
import type { DatasetReport, Output } from "../../model/dataset.js";
import { folderShapes } from "../../model/sample.js";
import type { Folder } from "../../model/sample.js";
import type { ExportSettings } from "../../model/settings/export.js";
import { dataPath } from "./folder.js";

/** One dataset's part in an export. */
export interface ExportedDataset extends DatasetReport {
  readonly repository: string;
  readonly commit?: string;
  readonly settings: unknown;
}

const purposes: Record<Folder, string> = {
  cpt: "Continued pre-training: files beside the files that they depend on",
  single_hop: "Fine-tuning: one relation at a time",
  compositional: "Fine-tuning: several APIs at once",
  utilization: "Fine-tuning: tests turned into tasks",
  locate: "Fine-tuning: from a task to the APIs that it needs",
  architecture: "Continued pre-training: design first, then code",
  architecture_sft: "Fine-tuning: from a design to its code",
  contrast: "Preference: a sound design against a broken one",
  contrast_sft: "Fine-tuning: finding and mending a broken design",
};

/** The `README.md` that `datasets.load_dataset` reads. Features are declared, so no type is guessed from early rows. */
export function datasetCard(
  datasets: readonly ExportedDataset[],
  outputs: readonly Output[],
  settings: ExportSettings,
): string {
  const byFolder = [...groupBy(outputs, ({ folder }) => folder)];
  const frontMatter = {
    task_categories: ["text-generation"],
    tags: ["code", "synthetic"],
    configs: byFolder.map(([folder, files], index) => ({
      config_name: folder,
      default: index === 0 || undefined,
      data_files: files.map(({ split }) => ({ split, path: dataPath(folder, split) })),
    })),
    dataset_info: byFolder.map(([folder]) => ({ config_name: folder, features: featuresOf(folder, settings) })),
  };
  const contents = byFolder.map(([folder, files]) => {
    const rowsIn = (wanted: string): number => sum(files, ({ split, rows }) => (split === wanted ? rows : 0));
    const longest = Math.max(...files.map(({ longestTokens }) => longestTokens));
    const tokens = sum(files, (file) => file.tokens);
    return `| \`${folder}\` | ${purposes[folder]} | ${rowsIn("train")} | ${rowsIn("test")} | ${tokens} | ${longest} |`;
  });
  const sources = datasets.map(({ repository, commit, settings }) => ({ repository, commit, settings }));

  return `---
${stringify(frontMatter, { aliasDuplicateObjects: false })}---

# Training data made by repotutor

\`\`\`python
from datasets import load_dataset

dataset = load_dataset("path/to/this/folder", "${outputs[0]?.folder}")
\`\`\`

| Config | For | Train rows | Test rows | Tokens | Longest row |
| --- | --- | ---: | ---: | ---: | ---: |
${contents.join("\n")}

Set the trainer's maximum length to at least the longest row: most trainers cut rows short by default.
\`report.json\` accounts for every planned sample, and lists the public APIs that no sample teaches.

## Sources

The rows quote these repositories, whose licences apply to them.

\`\`\`yaml
${stringify(sources)}\`\`\`
`;
}

function featuresOf(folder: Folder, { reasoning }: ExportSettings): object[] {
  const text = (name: string): object => ({ name, dtype: "string" });
  const messageFields = ["role", "content", ...(reasoning === "field" ? ["reasoning_content"] : [])];
  const messages = (name: string): object => ({ name, list: messageFields.map(text) });
  const bodies = {
    document: [text("text")],
    chat: [messages("messages")],
    preference: ["prompt", "chosen", "rejected"].map(messages),
  };
  const common = [text("id"), text("repository"), { name: "files", sequence: "string" }, text("meta")];
  return [...common, ...bodies[folderShapes[folder]]];
}
