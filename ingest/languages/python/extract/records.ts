import type { Trait } from "../../../facts.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Reader } from "./reader.js";

/** Defines the `__init__` that a dataclass or a named tuple gets from its fields, so that calls can be checked. */
export function defineGeneratedConstructor(reader: Reader, block: SyntaxNode, bases: readonly SyntaxNode[]): void {
  const { tree, facts } = reader;
  if (reader.frame.flow.bindings.has("__init__")) return;
  const inheritsFields = bases.some((base) => !/^(NamedTuple|Generic|ABC|object)$/.test(reader.lastName(base)));
  const traits: Trait[] = inheritsFields ? ["constructor", "wrapped"] : ["constructor"];
  const id = reader.define(block, { category: "function", name: "__init__", traits });
  const scope = facts.addBody("function", id);

  facts.definition(id).parameters = tree.namedChildren(block).flatMap((statement) => {
    const field = statement + 1;
    const annotation = tree.type(statement) === "expression_statement" ? tree.child(field, "type") : undefined;
    if (annotation === undefined || /^(ClassVar|KW_ONLY)$/.test(reader.lastName(annotation))) return [];
    const isOptional = tree.child(field, "right") !== undefined;
    const name = tree.text(field + 1);
    return facts.addDefinition({
      category: "parameter",
      name,
      scope,
      at: tree.start(field),
      ...(isOptional && { traits: ["optional"] }),
    });
  });
}
