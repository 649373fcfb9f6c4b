import { FactsBuilder } from "../../../facts-builder.js";
import { OPAQUE } from "../../../facts.js";
import type { Definition, DefinitionId, ExpressionId, ScopeId } from "../../../facts.js";
import { Docs } from "../../../syntax/docs.js";
import type { Comment } from "../../../syntax/docs.js";
import { ROOT } from "../../../syntax/tree.js";
import type { SyntaxNode, SyntaxTree } from "../../../syntax/tree.js";
import { isExported } from "../names.js";

/** `//go:generate`, `//nolint:errcheck` and `// +build` speak to tools. */
const DIRECTIVE = /^\/\/(?:[a-z0-9]+:\S|nolint|export |line | \+build)/;

/** By the type of node that each reads. A statement gives no expression. */
export type NodeReaders<Result = ExpressionId> = Record<
  string,
  (reader: Reader, node: SyntaxNode, scope: ScopeId) => Result
>;

/** What the readers of one file share. */
export class Reader {
  readonly facts = new FactsBuilder();
  readonly docs: Docs;

  constructor(
    readonly tree: SyntaxTree,
    readonly path: string,
    private readonly readers: NodeReaders<unknown>,
  ) {
    this.docs = new Docs(commentsIn(tree));
  }

  /** Reads a value, a type or a statement. The grammar cannot always tell the first two apart, and nor need we. */
  read(node: SyntaxNode | undefined, scope: ScopeId): ExpressionId {
    if (node === undefined) return OPAQUE;
    const readNode = this.readers[this.tree.type(node)];
    if (readNode === undefined) this.readChildren(node, scope);
    const result = readNode?.(this, node, scope);
    return typeof result === "number" ? result : OPAQUE;
  }

  readField(node: SyntaxNode, field: string, scope: ScopeId): ExpressionId {
    return this.read(this.tree.child(node, field), scope);
  }

  readChildren(node: SyntaxNode, scope: ScopeId): ExpressionId[] {
    return this.tree.namedChildren(node).map((child) => this.read(child, scope));
  }

  builtin(name: string, args?: readonly ExpressionId[]): ExpressionId {
    return this.facts.addExpression({ kind: "builtin", name, args });
  }

  instance(type: ExpressionId): ExpressionId {
    return this.facts.addExpression({ kind: "instance", type });
  }

  name(node: SyntaxNode, scope: ScopeId): ExpressionId {
    return this.facts.addExpression({ kind: "name", name: this.tree.text(node), scope, at: this.tree.start(node) });
  }

  /** The name that a node declares. The blank identifier declares none. */
  declared(node: SyntaxNode | undefined): string {
    const name = node === undefined ? "" : this.tree.text(node);
    return name === "_" ? "" : name;
  }

  /** Makes a definition one of the graph's symbols. */
  describe(id: DefinitionId, node: SyntaxNode, description: Pick<Definition, "kind" | "signature">): void {
    const definition = this.facts.definition(id);
    const lines = [this.tree.line(node), this.tree.endLine(node)] as const;
    Object.assign(definition, description, { lines, doc: this.docs.of(...lines) });
    if (!isExported(definition.name)) definition.traits = [...(definition.traits ?? []), "private"];
  }

  /** A node's text up to one of its parts. */
  textBefore(node: SyntaxNode, part: SyntaxNode | undefined): string {
    const { tree } = this;
    return tree.source.slice(tree.start(node), part === undefined ? tree.end(node) : tree.start(part)).trimEnd();
  }

  /** The items of the list in a field. */
  items(node: SyntaxNode, field: string): SyntaxNode[] {
    const list = this.tree.child(node, field);
    return list === undefined ? [] : this.tree.namedChildren(list);
  }

  /** What fills a field several times, without the commas. */
  each(node: SyntaxNode, field: string): SyntaxNode[] {
    return this.tree.children(node, field).filter((child) => this.tree.isNamed(child));
  }
}

function commentsIn(tree: SyntaxTree): Comment[] {
  const comments = [];
  for (let node = ROOT; node < tree.after(ROOT); node++) {
    if (tree.type(node) !== "comment") continue;
    const start = tree.start(node);
    const trailing = /\S/.test(tree.source.slice(tree.source.lastIndexOf("\n", start) + 1, start));
    const text = DIRECTIVE.test(tree.text(node)) ? "//" : tree.text(node);
    comments.push({ text, line: tree.line(node), endLine: tree.endLine(node), trailing });
  }
  return comments;
}
