import { defined } from "../model/errors.js";
import { OPAQUE } from "./facts.js";
import type {
  Definition,
  DefinitionId,
  Diagnostic,
  Expression,
  ExpressionId,
  FileFacts,
  Import,
  ImportId,
  Reference,
  Scope,
  ScopeId,
} from "./facts.js";

export type Draft<T> = { -readonly [K in keyof T]: T[K] };

/** Collects a file's facts. Scopes and definitions stay editable, since a body is read after its header. */
export class FactsBuilder {
  readonly scopes: Draft<Scope>[] = [{ kind: "file" }];
  readonly definitions: Draft<Definition>[] = [];
  readonly expressions: Expression[] = [];
  readonly imports: Import[] = [];
  readonly references: Reference[] = [];

  addScope(kind: Scope["kind"], parent: ScopeId): ScopeId {
    return this.scopes.push({ kind, parent }) - 1;
  }

  /** Opens the scope that is a definition's body. */
  addBody(kind: Scope["kind"], owner: DefinitionId, parent: ScopeId = this.definition(owner).scope): ScopeId {
    return (this.definition(owner).body = this.scopes.push({ kind, parent, owner }) - 1);
  }

  addWildcard(scope: ScopeId, source: ExpressionId): void {
    const draft = this.scope(scope);
    draft.wildcards = [...(draft.wildcards ?? []), source];
  }

  addDefinition(definition: Definition): DefinitionId {
    return this.definitions.push(definition) - 1;
  }

  addExpression(expression: Expression): ExpressionId {
    return this.expressions.push(expression) - 1;
  }

  addUnion(options: readonly ExpressionId[]): ExpressionId {
    return options.length > 1 ? this.addExpression({ kind: "union", options }) : (options[0] ?? OPAQUE);
  }

  addOperation(operator: string, operands: readonly ExpressionId[], text?: string): ExpressionId {
    return this.addExpression({ kind: "operation", operator, operands, text });
  }

  addImport(entry: Import): ImportId {
    return this.imports.push(entry) - 1;
  }

  addReference(kind: Reference["kind"], expression: ExpressionId, scope: ScopeId, line: number): void {
    if (expression !== OPAQUE) this.references.push({ kind, expression, scope, line });
  }

  scope(id: ScopeId): Draft<Scope> {
    return defined(this.scopes[id], "a scope");
  }

  definition(id: DefinitionId): Draft<Definition> {
    return defined(this.definitions[id], "a definition");
  }

  finish(
    diagnostics: readonly Diagnostic[],
    file: Pick<FileFacts, "exports" | "assignedMembers" | "doc"> = {},
  ): FileFacts {
    const { scopes, definitions, expressions, imports, references } = this;
    return { scopes, definitions, expressions, imports, references, diagnostics, ...file };
  }
}
