import { getNamedType, type GraphQLField } from "graphql";

const byName: Readonly<Record<string, string>> = {
  where: "Keeps only what matches.",
  sort: "The order. Ties keep the default order, so pages never overlap.",
  limit: "The most results.",
  offset: "How many results to skip.",
  first: "The most results.",
  after: "Starts after this cursor.",
  totalCount: "How many match, on all pages.",
  edges: "This page.",
  pageInfo: "Where this page stands among the others.",
  hasNextPage: "Whether more follow.",
  hasPreviousPage: "Whether any came before.",
  startCursor: "The cursor of the first result.",
  endCursor: "The cursor of the last result. Give it as `after` for the next page.",
  cursor: "This result's place.",
  node: "The result.",
  properties: "What is known of the edge that leads to it.",
};

/** The generator leaves its own fields and arguments without descriptions. */
export function describeGenerated(field: GraphQLField<unknown, unknown>): void {
  for (const argument of field.args) argument.description ??= byName[argument.name];
  const listName = /^(.+)Connection$/.exec(field.name)?.[1];
  field.description ??=
    listName === undefined
      ? (byName[field.name] ?? `A page of stored \`${getNamedType(field.type).name}\` objects.`)
      : `\`${listName}\` with a total count, cursors, and the properties of any edges.`;
}
