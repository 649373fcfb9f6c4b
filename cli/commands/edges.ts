import type { Command } from "commander";
import { batches } from "../../model/collections.js";
import { edgeRecord } from "../../model/edge-record.js";
import { indexGraph } from "../../model/graph-index.js";
import { invoke } from "../invoke.js";

export function defineEdges(program: Command): void {
  program
    .command("edges")
    .description("print a repository's edges as JSON lines, in a stable order")
    .argument("<name>", "a stored repository")
    .action((name: string, _options, command: Command) =>
      invoke(command, async ({ database }) => {
        const { readGraph, withRevision } = await import("../../store/graph/read.js");
        const graph = indexGraph(await withRevision(database, name, (transaction) => readGraph(transaction, name)));
        for (const edges of batches(graph.edges, 1000)) {
          console.log(edges.map((edge) => JSON.stringify(edgeRecord(graph, edge))).join("\n"));
        }
      }),
    );
}
