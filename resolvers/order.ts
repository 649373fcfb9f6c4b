import {
  type ArgumentNode,
  type ASTNode,
  astFromValue,
  type FieldNode,
  getArgumentValues,
  getNamedType,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLResolveInfo,
  isInputObjectType,
  Kind,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from "graphql";
import { defined } from "../model/errors.js";

export type Field = GraphQLField<unknown, unknown>;

const symbolOrder = ["qualifiedName", "id"];

/** Each order ends in a unique field. */
const defaultOrders: Readonly<Record<string, readonly string[]>> = {
  RepositorySort: ["name"],
  FileSort: ["path", "id"],
  SymbolSort: symbolOrder,
  ClassSort: symbolOrder,
  FunctionSort: symbolOrder,
  VariableSort: symbolOrder,
  DatasetSort: ["updatedAt", "id"],
  SampleSort: ["datasetId", "kind", "position", "ordinal", "id"],
  EvaluationSort: ["updatedAt", "id"],
  AnswerSort: ["evaluationId", "model", "mode", "suite", "task", "ordinal", "id"],
  JobSort: ["createdAt", "id"],
};

/**
 * Neo4j promises no order, so pages could overlap or skip rows. A generated resolver turns its whole selection into
 * one statement, so the only way to add an order at every level is to show it a query that asks for one.
 */
export function inStableOrder(field: Field): GraphQLFieldResolver<unknown, unknown> {
  const resolve = defined(field.resolve);
  return (source, _arguments, context, info) => {
    const fieldNodes = info.fieldNodes.map((node) => withOrders(node, info));
    const fragments = Object.fromEntries(
      Object.entries(info.fragments).map(([name, fragment]) => [name, withOrders(fragment, info)]),
    );
    const values = getArgumentValues(field, defined(fieldNodes[0]), info.variableValues);
    return resolve(source, values, context, { ...info, fieldNodes, fragments });
  };
}

/** Writes a field's arguments as a query would. */
export function argumentNodes(field: Field, values: Readonly<Record<string, unknown>>): ArgumentNode[] {
  return field.args
    .filter(({ name }) => name in values)
    .map(({ name, type }) => ({
      kind: Kind.ARGUMENT,
      name: { kind: Kind.NAME, value: name },
      value: defined(astFromValue(values[name], type)),
    }));
}

function withOrders<Node extends ASTNode>(node: Node, info: GraphQLResolveInfo): Node {
  const types = new TypeInfo(info.schema, info.parentType);
  const leave = (selection: FieldNode): FieldNode | undefined => {
    const field = defined(types.getFieldDef());
    const order = defaultOrder(field);
    if (order === undefined) return undefined;
    const values = withoutNulls(getArgumentValues(field, selection, info.variableValues));
    const sort = [...((values["sort"] ?? []) as object[]), ...order];
    return { ...selection, arguments: argumentNodes(field, { ...values, sort }) };
  };
  return visit(node, visitWithTypeInfo(types, { Field: { leave } }));
}

/** Clients send null for "not given", on which the generator throws. Only under `eq` does it mean something. */
function withoutNulls<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutNulls) as Value;
  const given = Object.entries(value).filter(([name, member]) => member !== null || name === "eq");
  return Object.fromEntries(given.map(([name, member]) => [name, withoutNulls(member)])) as Value;
}

function defaultOrder(field: Field): object[] | undefined {
  const sortType = getNamedType(field.args.find(({ name }) => name === "sort")?.type);
  if (!isInputObjectType(sortType)) return undefined;
  // The sort of a relation's connection holds that of its target under "node".
  const nodeSort = getNamedType(sortType.getFields()["node"]?.type);
  return defined(defaultOrders[(nodeSort ?? sortType).name]).map((name) =>
    nodeSort ? { node: { [name]: "ASC" } } : { [name]: "ASC" },
  );
}
