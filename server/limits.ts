import type { ApolloServerPlugin } from "@apollo/server";
import {
  type DocumentNode,
  getNamedType,
  GraphQLError,
  type GraphQLSchema,
  getVariableValues,
  isCompositeType,
  Kind,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from "graphql";
import { type ComplexityEstimator, getComplexity } from "graphql-query-complexity";
import type { QueryLimits } from "../model/settings/server.js";
import { isPageSize } from "../schema/index.js";

/** Fields that return much text or do much work count as this many objects. */
const weights: Readonly<Record<string, number>> = {
  code: 10,
  text: 300,
  content: 300,
  searchSymbols: 5_000,
  dependencyPaths: 5_000,
  dependencyClosure: 5_000,
  topologicalOrder: 10_000,
  importCycles: 10_000,
  reviewBatch: 10_000,
  checkCode: 100_000,
  planDataset: 100_000,
};

/** Refuses a query that is past a limit before any of it runs. */
export function limitQueries(limits: QueryLimits): ApolloServerPlugin {
  return {
    requestDidStart: async () => ({
      didResolveOperation: async ({ schema, document, operation, request }) => {
        if (operation !== undefined) assertWithinLimits(limits, schema, document, operation, request.variables ?? {});
      },
    }),
  };
}

function assertWithinLimits(
  limits: QueryLimits,
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Record<string, unknown>,
): void {
  if (isNestedDeeper(variables, 2 * limits.maxDepth)) throw overLimit("The variables are nested too deeply.");
  // Execution refuses bad variables too, and in better words.
  if (getVariableValues(schema, operation.variableDefinitions ?? [], variables).errors) return;

  const fragments = document.definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
  const query = { ...document, definitions: [operation, ...fragments] };
  // The cost comes first, since its walk gives up on fragments that multiply.
  const cost = getComplexity({ schema, query, variables, estimators: [costEstimator(limits)] });
  const depth = depthOf(operation.selectionSet, new Map(fragments.map((it) => [it.name.value, it.selectionSet])));
  if (depth > limits.maxDepth) throw overLimit(`The query is ${depth} fields deep; the limit is ${limits.maxDepth}.`);
  if (cost > limits.maxCost) {
    throw overLimit(
      `The query's cost is ${cost}; the limit is ${limits.maxCost}. Page sizes multiply as lists nest, ` +
        `and each is ${limits.defaultPageSize} unless you give a smaller "limit" or "first".`,
    );
  }
}

/** Counts the objects that a query returns if every page is full, and checks each field's arguments on the way. */
function costEstimator(limits: QueryLimits): ComplexityEstimator {
  return ({ field, args, childComplexity }) => {
    if (isNestedDeeper(args["where"], limits.maxDepth)) throw overLimit(`The filter on "${field.name}" is too deep.`);
    if (args["offset"] < 0) throw overLimit(`"offset" on "${field.name}" must not be negative.`);
    if (!isCursor(args["after"])) throw overLimit(`"after" on "${field.name}" is not a cursor from an earlier page.`);
    const weight = weights[field.name] ?? 0;
    const objects = isCompositeType(getNamedType(field.type)) ? 1 + childComplexity : 0;
    const page = field.args.find(isPageSize);
    if (page === undefined) return weight + objects;
    const size = args[page.name] as number | null;
    // The generated resolvers would take 0 or null as no limit at all.
    if (size === null || size < 1 || size > limits.maxPageSize) {
      throw overLimit(`"${page.name}" on "${field.name}" is ${size}; it must be from 1 to ${limits.maxPageSize}.`);
    }
    return weight + size * objects;
  };
}

function depthOf(selections: SelectionSetNode | undefined, fragments: ReadonlyMap<string, SelectionSetNode>): number {
  const depths = (selections?.selections ?? []).map((selection) => {
    if (selection.kind === Kind.FRAGMENT_SPREAD) return depthOf(fragments.get(selection.name.value), fragments);
    if (selection.kind === Kind.INLINE_FRAGMENT) return depthOf(selection.selectionSet, fragments);
    // Validation already bounds introspection.
    return selection.name.value.startsWith("__") ? 1 : 1 + depthOf(selection.selectionSet, fragments);
  });
  return Math.max(0, ...depths);
}

/** A cursor holds an offset, which the generated resolvers would pass on unchecked. */
function isCursor(after: unknown): boolean {
  return typeof after !== "string" || /^arrayconnection:\d{1,9}$/.test(Buffer.from(after, "base64").toString());
}

function isNestedDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => isNestedDeeper(member, levels - 1));
}

function overLimit(message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code: "LIMIT_EXCEEDED", http: { status: 400 } } });
}
