import type { FactsBuilder } from "../../../facts-builder.js";
import type { DefinitionId, ExpressionId, ScopeId, Trait } from "../../../facts.js";
import type { SyntaxNode, SyntaxTree } from "../../../syntax/tree.js";
import type { Preprocessed } from "../preprocess/index.js";
import type { MacroUse } from "../preprocess/statement-macros.js";
import type { Docs } from "../../../syntax/docs.js";
import type { SharedExpressions } from "./shared-expressions.js";

/** One file being read. Declarations, types and expressions nest in each other, and reach each other through here. */
export interface Reader {
  readonly tree: SyntaxTree;
  readonly facts: FactsBuilder;
  readonly preprocessed: Preprocessed;
  readonly docs: Docs;
  /** By the offset of the macro's name. */
  readonly macroUses: ReadonlyMap<number, MacroUse>;
  readonly shared: SharedExpressions;
  /** False for C, where declaring a struct runs no code. */
  readonly hasConstructors: boolean;
  /** Reads a declaration, a statement, or an expression whose value does not matter. */
  visit(node: SyntaxNode, place: Place): void;
  value(node: SyntaxNode | undefined, scope: ScopeId): ExpressionId;
}

/** Where a declaration stands, and what stands before it. */
export interface Place {
  readonly scope: ScopeId;
  /** Inside a function. */
  readonly isLocal: boolean;
  /** Given to everything declared here: its access, or that its namespace has no name. */
  readonly traits: readonly Trait[];
  readonly template?: TemplateHeader;
  /** Collects what the enclosing function returns. */
  readonly returns?: ExpressionId[];
}

export interface TemplateHeader {
  readonly node: SyntaxNode;
  /** Holds the parameters, between the declaration's scope and its body. */
  readonly scope: ScopeId;
  readonly parameters: readonly DefinitionId[];
}

export function localPlace(scope: ScopeId, returns?: ExpressionId[]): Place {
  return { scope, isLocal: true, traits: [], returns };
}

/** The scope in which a declaration's own types are looked up. */
export function innerScope(place: Place): ScopeId {
  return place.template?.scope ?? place.scope;
}

export function hasSpecifier({ tree }: Reader, node: SyntaxNode, word: string): boolean {
  return tree.children(node).some((child) => tree.after(child) <= child + 2 && tree.text(child) === word);
}
