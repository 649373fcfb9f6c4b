import { GraphQLScalarType } from "graphql";
import type { Location } from "../model/graph.js";
import type { JobKind } from "../model/job.js";
import { nodeId, repositoryId } from "../store/ids.js";
import type { FileName } from "../store/queries/text.js";
import type { SynthesisResult } from "../synthesis/synthesize.js";
import type { Resolver } from "./context.js";
import { loadNode } from "./nodes.js";

const repository: Resolver<{ repositoryName: string }> = ({ repositoryName }, _, context, info) =>
  loadNode(context, info, repositoryId(repositoryName));

const text: Resolver<FileName> = (file, _, { texts }) => texts.load(file);

const code: Resolver<FileName & Location> = (symbol, _, { excerpts }) => excerpts.load(symbol);

const file: Resolver<FileName> = ({ repositoryName, path }, _, context, info) =>
  loadNode(context, info, nodeId(repositoryName, path));

/** Neo4j holds no empty lists. The generated statement returns a field under its alias. */
const list: Resolver<Record<string, unknown>> = (node, _, __, { path }) => node[path.key] ?? [];

const content: Resolver<{ id: string }> = ({ id }, _, { rows }) => rows.load(id);

const dataset: Resolver<{ kind: JobKind; result: string | null }> = ({ kind, result }, _, context, info) =>
  kind === "synthesize" && result ? loadNode(context, info, (JSON.parse(result) as SynthesisResult).dataset) : null;

/** How the operator reaches a model is stored with jobs and datasets, and is no business of a caller. */
const connectionSettings = new Set(["baseUrl", "apiKeyEnv", "extraBody"]);

function shownJson(stored: string): unknown {
  return JSON.parse(stored, (key, value: unknown) => (connectionSettings.has(key) ? undefined : value));
}

const symbol = { repository, code, file, otherSignatures: list, otherLocations: list };

/** The fields of stored types that a generated statement does not fully answer. */
export const fieldResolvers = {
  JSON: new GraphQLScalarType({ name: "JSON", serialize: (stored) => shownJson(stored as string) }),
  Repository: { skippedPaths: list, skippedReasons: list },
  File: { repository, text, unresolvedCalls: list, unresolvedImports: list },
  Symbol: { ...symbol, unresolvedCalls: list, unresolvedBases: list },
  Class: { ...symbol, unresolvedCalls: list, unresolvedBases: list },
  Function: { ...symbol, unresolvedCalls: list },
  Variable: symbol,
  Dataset: { repository },
  Sample: { repository, content },
  Evaluation: { repository },
  Answer: { repository },
  Job: { repository, dataset },
};
