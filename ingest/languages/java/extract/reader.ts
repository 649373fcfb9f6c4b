import { FactsBuilder } from "../../../facts-builder.js";
import { OPAQUE } from "../../../facts.js";
import type { ExpressionId, Meaning, ScopeId } from "../../../facts.js";
import type { SyntaxNode, SyntaxTree } from "../../../syntax/tree.js";
import { ARRAY } from "../names.js";

/** By the type of node that each reads. A statement gives no expression. */
export type NodeReaders<Result = ExpressionId> = Record<
  string,
  (reader: Reader, node: SyntaxNode, scope: ScopeId) => Result
>;

/** What the readers of one file share. */
export class Reader {
  readonly facts = new FactsBuilder();

  constructor(
    readonly tree: SyntaxTree,
    private readonly readers: NodeReaders<unknown>,
  ) {}

  read(node: SyntaxNode | undefined, scope: ScopeId): ExpressionId {
    if (node === undefined) return OPAQUE;
    const result = (this.readers[this.tree.type(node)] ?? readAll)(this, node, scope);
    return typeof result === "number" ? result : OPAQUE;
  }

  /** Reads a value whose type is known from its place, which is what gives a lambda's parameters theirs. */
  readAs(node: SyntaxNode | undefined, scope: ScopeId, expected: () => ExpressionId | undefined): ExpressionId {
    const id = this.read(node, scope);
    const value = this.facts.expressions[id];
    if (value?.kind === "definition") this.facts.definition(value.definition).expected = expected();
    return id;
  }

  field(node: SyntaxNode, field: string, scope: ScopeId): ExpressionId {
    return this.read(this.tree.child(node, field), scope);
  }

  /** The children that are neither tokens nor comments. */
  parts(node: SyntaxNode | undefined): SyntaxNode[] {
    if (node === undefined) return [];
    return this.tree.namedChildren(node).filter((child) => !this.tree.type(child).endsWith("_comment"));
  }

  textOf(node: SyntaxNode, field: string): string {
    const child = this.tree.child(node, field);
    return child === undefined ? "" : this.tree.text(child);
  }

  builtin(name: string, ...args: ExpressionId[]): ExpressionId {
    return this.facts.addExpression({ kind: "builtin", name, args });
  }

  instance(type: ExpressionId): ExpressionId {
    return this.facts.addExpression({ kind: "instance", type });
  }

  /** Wraps a type once for each pair of brackets in a node's `dimensions`. */
  withDimensions(type: ExpressionId, node: SyntaxNode): ExpressionId {
    const { tree } = this;
    const brackets = tree.children(node, "dimensions").flatMap((part) => tree.children(part));
    return brackets.filter((one) => tree.type(one) === "[").reduce((item) => this.builtin(ARRAY, item), type);
  }

  /** Mentions a plain name, or a member of `object`. */
  mention(node: SyntaxNode | undefined, scope: ScopeId, meaning?: Meaning, object?: ExpressionId): ExpressionId {
    const name = node === undefined ? "" : this.tree.text(node);
    if (node === undefined || name === "") return OPAQUE;
    const id = this.facts.addExpression(
      object === undefined
        ? { kind: "name", name, scope, at: this.tree.start(node), meaning }
        : { kind: "member", object, name, meaning },
    );
    this.facts.addReference("use", id, scope, this.tree.line(node));
    return id;
  }
}

export function readAll(reader: Reader, node: SyntaxNode, scope: ScopeId): ExpressionId[] {
  return reader.parts(node).map((part) => reader.read(part, scope));
}
