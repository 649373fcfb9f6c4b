import { OPAQUE } from "../../../facts.js";
import type { ExpressionId } from "../../../facts.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import { readType } from "./annotations.js";
import { assign, readValue, visit } from "./expressions.js";
import type { Reader } from "./reader.js";
import { privacyOf } from "./targets.js";
import { assignmentText, linesOf, stringValue } from "./text.js";

/** a = b: T = value */
export function readAssignment(reader: Reader, node: SyntaxNode): ExpressionId {
  const { tree } = reader;
  const target = node + 1;
  const right = tree.child(node, "right");
  const annotation = tree.child(node, "type");
  const form = annotation === undefined ? "" : tree.text(annotation).replace(/^\w+\./, "");
  if (reader.frame.kind === "file" && right !== undefined) {
    if (tree.text(target) === "__all__") return defineExportList(reader, node, right);
    if (tree.type(right) === "call" && reader.lastName(right) === "TypeVar")
      return defineTypeVariable(reader, node, right);
  }
  if (form === "TypeAlias") return defineAlias(reader, node, tree.text(target));

  // A bare `Final` leaves the type to the value.
  const type =
    annotation === undefined || form === "Final" || form === "ClassVar" ? undefined : readType(reader, annotation);
  const isChain = right !== undefined && tree.type(right) === "assignment";
  const value = isChain ? readAssignment(reader, right) : readValue(reader, right);
  assign(reader, target, { value, type, statement: node });
  return value;
}

/** a += value. The name keeps its type. */
export function readAugmentedAssignment(reader: Reader, node: SyntaxNode): void {
  const right = reader.tree.child(node, "right");
  if (right !== undefined && reader.tree.text(node + 1) === "__all__") defineExportList(reader, node, right);
  else visit(reader, node);
}

/** type Name[T] = value. The grammar also takes `type(a).b = value` for one. */
export function readTypeAlias(reader: Reader, node: SyntaxNode): void {
  const left = reader.tree.child(node, "left");
  const form = left === undefined ? "" : reader.tree.type(left + 1);
  if (form === "identifier" || form === "generic_type") defineAlias(reader, node, reader.lastName(left));
  else visit(reader, node);
}

/** The rules read `__all__` from its `names` operations. Any other value leaves it unknown. */
export function defineExportList(reader: Reader, statement: SyntaxNode, list: SyntaxNode): ExpressionId {
  const { tree, facts } = reader;
  const isLiteral = ["list", "tuple", "expression_list"].includes(tree.type(list));
  const names = isLiteral ? tree.namedChildren(list).map((item) => stringValue(tree, item)) : [undefined];
  visit(reader, list);
  const value = names.includes(undefined) ? OPAQUE : facts.addOperation("names", [], names.join(" "));
  reader.define(statement, { category: "variable", name: "__all__", value });
  return OPAQUE;
}

/** T = TypeVar("T", bound=Base) */
function defineTypeVariable(reader: Reader, statement: SyntaxNode, call: SyntaxNode): ExpressionId {
  const { tree } = reader;
  const name = tree.text(statement + 1);
  const bound = tree
    .namedChildren(tree.child(call, "arguments") ?? call)
    .find((item) => tree.type(item) === "keyword_argument" && tree.text(item + 1) === "bound");
  const type = bound === undefined ? undefined : readType(reader, tree.child(bound, "value"));
  reader.typeVariables.set(name, reader.define(statement, { category: "typeParameter", name, type }));
  return OPAQUE;
}

function defineAlias(reader: Reader, statement: SyntaxNode, name: string): ExpressionId {
  const { tree } = reader;
  reader.define(statement, {
    category: "alias",
    name,
    kind: "type alias",
    type: readType(reader, tree.child(statement, "right")),
    lines: reader.frame.kind === "function" ? undefined : linesOf(tree, statement),
    signature: assignmentText(tree, statement),
    traits: privacyOf(name),
  });
  return OPAQUE;
}
