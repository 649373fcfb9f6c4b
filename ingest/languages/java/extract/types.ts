import { OPAQUE } from "../../../facts.js";
import type { DefinitionId, ExpressionId, ScopeId } from "../../../facts.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import { readAll } from "./reader.js";
import type { NodeReaders, Reader } from "./reader.js";

export const typeReaders: NodeReaders = {
  integral_type: readPrimitive,
  floating_point_type: readPrimitive,
  boolean_type: readPrimitive,
  void_type: readPrimitive,
  annotated_type: readLast,
  type_identifier: (reader, node, scope) => reader.mention(node, scope, "type"),
  array_type: (reader, node, scope) => reader.withDimensions(reader.field(node, "element", scope), node),
  catch_type: (reader, node, scope) => reader.facts.addUnion(readAll(reader, node, scope)),
  wildcard: readLast,
  scoped_type_identifier(reader, node, scope) {
    const parts = reader.parts(node);
    return reader.mention(parts.at(-1), scope, "type", reader.read(parts[0], scope));
  },
  generic_type(reader, node, scope) {
    const [written, list] = reader.parts(node);
    const target = reader.read(written, scope);
    const args = list === undefined ? [] : readAll(reader, list, scope);
    return args.length === 0 ? target : reader.facts.addExpression({ kind: "apply", target, args });
  },
  // The name of an annotation.
  scoped_identifier: (reader, node, scope) =>
    reader.mention(reader.tree.child(node, "name"), scope, "type", reader.field(node, "scope", scope)),
};

// <K extends Comparable<K>, V>
export function readTypeParameters(reader: Reader, node: SyntaxNode, owner: DefinitionId, scope: ScopeId): void {
  const { tree, facts } = reader;
  const ids = reader.parts(tree.child(node, "type_parameters")).map((item) => {
    const [name, bound] = [tree.childOfType(item, "type_identifier") ?? item, tree.childOfType(item, "type_bound")];
    const type = bound === undefined ? reader.builtin("Object") : readAll(reader, bound, scope)[0];
    return facts.addDefinition({ category: "typeParameter", name: tree.text(name), scope, at: 0, type });
  });
  if (ids.length > 0) facts.definition(owner).typeParameters = ids;
}

function readPrimitive(reader: Reader, node: SyntaxNode): ExpressionId {
  return reader.builtin(reader.tree.text(node));
}

function readLast(reader: Reader, node: SyntaxNode, scope: ScopeId): ExpressionId {
  return readAll(reader, node, scope).at(-1) ?? OPAQUE;
}
