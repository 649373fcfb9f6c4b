import { OPAQUE } from "../../../facts.js";
import type { ExpressionId, ScopeId } from "../../../facts.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Reader } from "./reader.js";
import { readPath } from "./types.js";

/** Where a pattern's names are bound, and from which offset. */
export interface Binding {
  readonly scope: ScopeId;
  readonly at: number;
}

/** Defines each name in a pattern as the part of `value` that it matches. */
export function bindPattern(reader: Reader, node: SyntaxNode | undefined, value: ExpressionId, binding: Binding): void {
  if (node === undefined) return;
  const { tree, facts } = reader;
  const { scope } = binding;
  const bind = (part: SyntaxNode | undefined, to = value): void => bindPattern(reader, part, to, binding);
  const mention = (path: SyntaxNode, meaning: "type" | "value"): ExpressionId =>
    reader.addReference("use", readPath(reader, path, scope, meaning), scope, path);

  switch (tree.type(node)) {
    case "identifier":
    case "shorthand_field_identifier":
      // By a convention that the compiler enforces with a warning, only constants and variants have capitals.
      if (/^\p{Lu}/u.test(reader.name(node))) mention(node, "value");
      else facts.addDefinition({ category: "variable", name: reader.name(node), value, ...binding });
      return;
    case "scoped_identifier":
      mention(node, "value");
      return;
    case "tuple_pattern":
      return bindInOrder(reader, node, binding, (position) => facts.addOperation("part", [value], position));
    case "tuple_struct_pattern": {
      const shape = mention(tree.child(node, "type") ?? node + 1, "value");
      return bindInOrder(reader, node, binding, (position) => facts.addOperation("part", [value, shape], position));
    }
    case "struct_pattern": {
      const shape = mention(tree.child(node, "type") ?? node + 1, "type");
      for (const field of reader.parts(node).filter((part) => tree.type(part) === "field_pattern")) {
        const name = tree.child(field, "name");
        bind(tree.child(field, "pattern") ?? name, facts.addOperation("part", [value, shape], reader.name(name)));
      }
      return;
    }
    case "slice_pattern":
      for (const part of reader.parts(node))
        bind(part, tree.text(part).endsWith("..") ? value : facts.addOperation("index", [value]));
      return;
    case "macro_invocation":
      facts.scope(scope).open = true;
      return;
    default:
      for (const part of reader.parts(node)) bind(part);
  }
}

/** After a `..`, positions are not known. */
function bindInOrder(reader: Reader, node: SyntaxNode, binding: Binding, partAt: (at: string) => ExpressionId): void {
  const { tree } = reader;
  const named = reader.parts(node);
  const parts = tree.children(node).filter((part) => tree.type(part) === "_" || named.includes(part));
  let isCounted = true;
  for (const [position, part] of parts.filter((one) => tree.field(one) !== "type").entries()) {
    if (tree.type(part) === "remaining_field_pattern") isCounted = false;
    else if (tree.type(part) !== "_") bindPattern(reader, part, isCounted ? partAt(`${position}`) : OPAQUE, binding);
  }
}
