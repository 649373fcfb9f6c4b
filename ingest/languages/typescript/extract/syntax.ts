import type { Definition } from "../../../facts.js";
import type { SyntaxNode, SyntaxTree } from "../../../syntax/tree.js";

const functionLiterals = new Set(["arrow_function", "function_expression", "generator_function"]);
const wrappers = new Set(["parenthesized_expression", "non_null_expression", "satisfies_expression", "as_expression"]);
const declarationWrappers = new Set(["export_statement", "ambient_declaration", "expression_statement"]);
const MAX_SIGNATURE_LENGTH = 2000;

export function isFunctionLiteral(tree: SyntaxTree, node: SyntaxNode): boolean {
  return functionLiterals.has(tree.type(node));
}

export function firstNamed(tree: SyntaxTree, node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node === undefined ? undefined : tree.namedChildren(node)[0];
}

/** The named children of the child that fills `field`: a call's arguments, a function's parameters. */
export function itemsOf(tree: SyntaxTree, node: SyntaxNode, field: string): SyntaxNode[] {
  const list = tree.child(node, field);
  return list === undefined ? [] : tree.namedChildren(list);
}

export function textOf(tree: SyntaxTree, node: SyntaxNode, field: string): string {
  const child = tree.child(node, field);
  return child === undefined ? "" : tree.text(child);
}

export function hasChild(tree: SyntaxTree, node: SyntaxNode, type: string): boolean {
  return tree.childOfType(node, type) !== undefined;
}

/** The expression inside any parentheses and casts. */
export function unwrap(tree: SyntaxTree, node: SyntaxNode): SyntaxNode {
  const inner = wrappers.has(tree.type(node)) ? firstNamed(tree, node) : undefined;
  return inner === undefined ? node : unwrap(tree, inner);
}

/** The content of a string, or of a template with nothing substituted. */
export function stringValue(tree: SyntaxTree, node: SyntaxNode | undefined): string | undefined {
  if (node === undefined) return undefined;
  const type = tree.type(node);
  const isConstant =
    type === "string" || (type === "template_string" && !hasChild(tree, node, "template_substitution"));
  return isConstant ? tree.text(node).slice(1, -1) : undefined;
}

/** `a`, `"a"` and `["a"]` are all `a`. Any other computed key keeps its brackets. */
export function keyName(tree: SyntaxTree, key: SyntaxNode | undefined): string {
  if (key === undefined) return "";
  const inner = tree.type(key) === "computed_property_name" ? firstNamed(tree, key) : key;
  return stringValue(tree, inner) ?? tree.text(key);
}

/** The statement around a declaration, with its `export`, `declare` or `const`. */
export function statementOf(tree: SyntaxTree, node: SyntaxNode): SyntaxNode {
  const parent = tree.parent(node);
  if (parent === undefined) return node;
  const isFirstDeclarator = tree.type(node) === "variable_declarator" && firstNamed(tree, parent) === node;
  return isFirstDeclarator || declarationWrappers.has(tree.type(parent)) ? statementOf(tree, parent) : node;
}

/** The lines, signature and doc of the declaration `node`. The signature stops at `body`. */
export function headerOf(
  { tree, source }: { readonly tree: SyntaxTree; readonly source: string },
  node: SyntaxNode,
  body: SyntaxNode | undefined,
): Pick<Definition, "lines" | "signature" | "doc"> {
  const statement = statementOf(tree, node);
  const first = firstDecorator(tree, statement);
  const start = tree.start(afterDecorators(tree, statement));
  const end = Math.min(body === undefined ? tree.end(node) : tree.start(body), start + MAX_SIGNATURE_LENGTH);
  return {
    lines: [tree.line(first), tree.endLine(node)],
    signature: dedent(source, start, end)
      .replace(/[\s;=]$/, "")
      .replace(/ ?=$/, "")
      .trimEnd(),
    doc: docText(docComment(tree, first)),
  };
}

/** The JSDoc comment before a statement or member, as written. */
export function docComment(tree: SyntaxTree, node: SyntaxNode): string | undefined {
  let previous = tree.previousSibling(node);
  for (; previous !== undefined && tree.type(previous) === "comment"; previous = tree.previousSibling(previous)) {
    // Line comments, such as a linter's, may stand between.
    if (tree.source.startsWith("/**", tree.start(previous))) return tree.text(previous);
  }
  return undefined;
}

export function docText(comment: string | undefined): string | undefined {
  const text = comment?.slice(3, -2).replace(/^[ \t]*\* ?/gm, "");
  return text?.trim() || undefined;
}

/** The grammar puts a method's decorators beside it, and a class's inside it. */
function firstDecorator(tree: SyntaxTree, node: SyntaxNode): SyntaxNode {
  const previous = tree.previousSibling(node);
  return previous !== undefined && tree.type(previous) === "decorator" ? firstDecorator(tree, previous) : node;
}

function afterDecorators(tree: SyntaxTree, node: SyntaxNode): SyntaxNode {
  return tree.children(node).find((child) => !["decorator", "comment"].includes(tree.type(child))) ?? node;
}

/** A slice of the source, less the indentation of its first line. */
function dedent(source: string, start: number, end: number): string {
  const text = source.slice(start, end).trimEnd();
  if (!text.includes("\n")) return text;
  const [margin = ""] = /^[ \t]*/.exec(source.slice(source.lastIndexOf("\n", start) + 1, start)) ?? [];
  return text.replaceAll(`\n${margin}`, "\n");
}
