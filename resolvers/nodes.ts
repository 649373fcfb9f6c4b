import DataLoader from "dataloader";
import { type FieldNode, getNamedType, type GraphQLResolveInfo, isListType, getNullableType, Kind } from "graphql";
import { getOrCreate } from "../model/collections.js";
import { defined } from "../model/errors.js";
import type { Context } from "./context.js";
import { argumentNodes } from "./order.js";

const idSelection: FieldNode = {
  kind: Kind.FIELD,
  alias: { kind: Kind.NAME, value: "__id" },
  name: { kind: Kind.NAME, value: "id" },
};

/**
 * Resolves a field of a stored type to the node with this id, if there is one of that type. The generated list query
 * does the reading, so the caller's selection can follow relations as it can anywhere else.
 */
export function loadNode(context: Context, info: GraphQLResolveInfo, id: string): Promise<unknown> {
  const create = (): DataLoader<string, unknown> => new DataLoader((ids) => readNodes(context, info, ids));
  return getOrCreate(context.nodes, info.fieldNodes, create).load(id);
}

async function readNodes(context: Context, info: GraphQLResolveInfo, ids: readonly string[]): Promise<unknown[]> {
  const parentType = defined(info.schema.getQueryType());
  const list = defined(
    Object.values(parentType.getFields()).find(
      ({ type }) => isListType(getNullableType(type)) && getNamedType(type) === getNamedType(info.returnType),
    ),
  );
  const selections = info.fieldNodes.flatMap((node) => node.selectionSet?.selections ?? []);
  const query: FieldNode = {
    kind: Kind.FIELD,
    name: { kind: Kind.NAME, value: list.name },
    arguments: argumentNodes(list, { where: { id: { in: ids } }, limit: ids.length }),
    selectionSet: { kind: Kind.SELECTION_SET, selections: [idSelection, ...selections] },
  };
  const listInfo = { ...info, parentType, fieldName: list.name, returnType: list.type, fieldNodes: [query] };
  const nodes = (await defined(list.resolve)(undefined, {}, context, listInfo)) as { __id: string }[];
  const nodesById = new Map(nodes.map((node) => [node.__id, node]));
  return ids.map((id) => nodesById.get(id));
}
