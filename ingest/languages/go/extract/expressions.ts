import { OPAQUE } from "../../../facts.js";
import type { ExpressionId, ScopeId } from "../../../facts.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import type { NodeReaders, Reader } from "./reader.js";

const literal = (type: string) => (reader: Reader) => reader.builtin(type);

export const expressionReaders: NodeReaders = {
  identifier: readName,
  type_identifier: readName,
  package_identifier: readName,
  int_literal: literal("int"),
  float_literal: literal("float64"),
  rune_literal: literal("rune"),
  interpreted_string_literal: literal("string"),
  raw_string_literal: literal("string"),
  parenthesized_expression: readInside,
  parenthesized_type: readInside,
  variadic_argument: readInside,
  literal_element: readInside,
  negated_type: readInside,
  // Selectors see through pointers, so `*T` is taken for `T`.
  pointer_type: readInside,
  type_elem: readOptions,
  type_constraint: readOptions,
  call_expression: readCall,
  // The grammar also takes `f[T](x)` and `handlers[i](x)` for conversions.
  type_conversion_expression: readCall,

  selector_expression: (reader, node, scope) =>
    readMember(reader, reader.readField(node, "operand", scope), reader.tree.child(node, "field"), scope),
  qualified_type: (reader, node, scope) =>
    readMember(reader, reader.readField(node, "package", scope), reader.tree.child(node, "name"), scope),

  // a[i] and List[T] look alike. The rules tell them apart.
  index_expression: readApplication,
  type_instantiation_expression: readApplication,
  generic_type(reader, node, scope) {
    return applied(reader, reader.readField(node, "type", scope), node, scope);
  },

  slice_expression: readInside,
  unary_expression(reader, node, scope) {
    const operand = reader.readField(node, "operand", scope);
    return reader.tree.childOfType(node, "<-") ? reader.facts.addOperation("element", [operand]) : operand;
  },
  binary_expression(reader, node, scope) {
    const operands = reader.readChildren(node, scope);
    const operator = reader.declared(reader.tree.child(node, "operator"));
    if (/^(?:[=!<>]=|[<>])$/.test(operator)) return reader.builtin("bool");
    return reader.facts.addOperation("arithmetic", /^[<>]/.test(operator) ? operands.slice(0, 1) : operands);
  },
  type_assertion_expression(reader, node, scope) {
    reader.readField(node, "operand", scope);
    return reader.instance(reader.readField(node, "type", scope));
  },
  composite_literal(reader, node, scope) {
    const value = reader.instance(reader.readField(node, "type", scope));
    readElements(reader, reader.items(node, "body"), value, scope);
    return value;
  },
};

function readName(reader: Reader, node: SyntaxNode, scope: ScopeId): ExpressionId {
  if (reader.declared(node) === "") return OPAQUE;
  const name = reader.name(node, scope);
  reader.facts.addReference("use", name, scope, reader.tree.line(node));
  return name;
}

function readMember(reader: Reader, object: ExpressionId, name: SyntaxNode | undefined, scope: ScopeId): ExpressionId {
  if (name === undefined) return OPAQUE;
  const member = reader.facts.addExpression({ kind: "member", object, name: reader.tree.text(name) });
  reader.facts.addReference("use", member, scope, reader.tree.line(name));
  return member;
}

function readInside(reader: Reader, node: SyntaxNode, scope: ScopeId): ExpressionId {
  return reader.readChildren(node, scope)[0] ?? OPAQUE;
}

function readOptions(reader: Reader, node: SyntaxNode, scope: ScopeId): ExpressionId {
  return reader.facts.addUnion(reader.readChildren(node, scope));
}

function readApplication(reader: Reader, node: SyntaxNode, scope: ScopeId): ExpressionId {
  const [target = OPAQUE, ...args] = reader.readChildren(node, scope);
  return reader.facts.addExpression({ kind: "apply", target, args });
}

function applied(reader: Reader, target: ExpressionId, node: SyntaxNode, scope: ScopeId): ExpressionId {
  const args = reader.items(node, "type_arguments").map((argument) => reader.read(argument, scope));
  return args.length === 0 ? target : reader.facts.addExpression({ kind: "apply", target, args });
}

function readCall(reader: Reader, node: SyntaxNode, scope: ScopeId): ExpressionId {
  const { tree, facts } = reader;
  const written = tree.child(node, "function") ?? tree.child(node, "type") ?? node + 1;
  const callee = applied(reader, reader.read(written, scope), node, scope);
  const given = [...reader.items(node, "arguments"), ...reader.each(node, "operand")];
  const args = given.map((argument) => reader.read(argument, scope));
  // In f(g()), g may give any number of arguments.
  const mayBeSeveral = args.length === 1 && facts.expressions[args[0] ?? OPAQUE]?.kind === "call";
  const call = facts.addExpression({ kind: "call", callee, args, ...(mayBeSeveral && { spread: true }) });
  // What a literal calls already belongs to the function around it.
  if (tree.type(written) !== "func_literal") facts.addReference("call", call, scope, tree.endLine(written));
  return call;
}

// {Name: "a", Size: 1}    {"key": {1, 2}}    {{1, 2}, {3, 4}}
function readElements(reader: Reader, elements: readonly SyntaxNode[], value: ExpressionId, scope: ScopeId): void {
  const { tree, facts } = reader;
  const readPart = (part: SyntaxNode | undefined, operator: string): void => {
    const untyped = part && tree.childOfType(part, "literal_value");
    if (untyped === undefined) reader.read(part, scope);
    else readElements(reader, tree.namedChildren(untyped), facts.addOperation(operator, [value]), scope);
  };
  let keys: ExpressionId | undefined;
  for (const element of elements) {
    const key = tree.child(element, "key");
    const name = key && tree.childOfType(key, "identifier");
    if (name === undefined) readPart(key, "key");
    else readMember(reader, (keys ??= facts.addOperation("keys", [value])), name, scope);
    readPart(tree.child(element, "value") ?? element, "element");
  }
}
