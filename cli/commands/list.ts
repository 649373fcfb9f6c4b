import type { Command } from "commander";
import type { StoredRepository } from "../../store/graph/repositories.js";
import { invoke } from "../invoke.js";

export function defineList(program: Command): void {
  program
    .command("list")
    .description("show the stored repositories")
    .action((_options, command: Command) =>
      invoke(command, async ({ database, print }) => {
        const { listRepositories } = await import("../../store/graph/repositories.js");
        const repositories = await listRepositories(database);
        print(repositories, repositories.map(describe).join("\n") || 'Nothing is stored. Try "repotutor ingest".');
      }),
    );
}

function describe(repository: StoredRepository): string {
  const { name, origin } = repository;
  if (!repository.ready) return `${name}  ${origin}\n  incomplete: ingest or delete it again`;
  const { commit, fileCount, symbolCount, edgeCount, ingestedAt } = repository;
  return [
    `${name}  ${origin}${commit === undefined ? "" : ` at ${commit.slice(0, 12)}`}`,
    `  ${fileCount} files, ${symbolCount} symbols, ${edgeCount} edges; ingested ${ingestedAt}`,
  ].join("\n");
}
