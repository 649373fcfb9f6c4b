import { OPAQUE } from "../../../facts.js";
import type { Definition, ExpressionId, Trait } from "../../../facts.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import { readConstruction } from "./calls.js";
import { type Declarator, declaredType, readMentions } from "./declarators.js";
import { headerOfPart } from "./header.js";
import { readDeclaredName } from "./names.js";
import { hasSpecifier, innerScope, type Place, type Reader } from "./reader.js";

const LONGEST_SHOWN_INITIALISER = 120;

/** Reads one variable or field of the declaration at `node`. `head` is the type before the names. */
export function readVariable(
  reader: Reader,
  node: SyntaxNode,
  declarator: Declarator,
  head: ExpressionId,
  place: Place,
): void {
  const { tree, facts } = reader;
  const { initialiser } = declarator;
  const scope = innerScope(place);
  const isList = initialiser !== undefined && /_list$/.test(tree.type(initialiser));
  const isObject =
    head !== OPAQUE && declarator.indirections === 0 && !declarator.isReference && !declarator.isFunctionPointer;
  const isDefaulted = initialiser === undefined && place.isLocal && facts.scope(place.scope).kind !== "class";
  readMentions(reader, declarator, scope);
  let value: ExpressionId;
  if (isObject && (isList || isDefaulted))
    value = readConstruction(reader, head, initialiser, scope, tree.line(declarator.name ?? node));
  // auto copy{source};
  else if (isList && head === OPAQUE && tree.namedChildren(initialiser).length === 1)
    value = reader.value(initialiser + 2, scope);
  else value = reader.value(initialiser, scope);

  if (place.isLocal) defineLocal(reader, declarator, head, value, place);
  else defineVariable(reader, node, declarator, typeAndValue(reader, declarator, head, value), place);
}

export function defineLocal(
  reader: Reader,
  declarator: Declarator,
  head: ExpressionId,
  value: ExpressionId,
  { scope }: Place,
): void {
  const { tree, facts } = reader;
  const define = (node: SyntaxNode, known: Pick<Definition, "type" | "value">): void => {
    reader.shared.declareLocal(tree.text(node));
    facts.addDefinition({ category: "variable", name: tree.text(node), scope, at: tree.start(node), ...known });
  };
  const { name } = declarator;
  if (name === undefined) return;
  if (tree.type(name) !== "structured_binding_declarator")
    return define(name, typeAndValue(reader, declarator, head, value));
  // auto [key, item] = entry;
  tree
    .namedChildren(name)
    .forEach((part, position) => define(part, { value: facts.addOperation("part", [value], String(position)) }));
}

/** `Stream stream(buffer)` has only its value, since the arguments may supply the class's template arguments. */
function typeAndValue(
  reader: Reader,
  declarator: Declarator,
  head: ExpressionId,
  value: ExpressionId,
): Pick<Definition, "type" | "value"> {
  const call = reader.facts.expressions[value];
  const isDeduced = head === OPAQUE || (call?.kind === "call" && call.callee === head && (call.args?.length ?? 0) > 0);
  return isDeduced ? { value } : { type: declaredType(reader, head, declarator) };
}

function defineVariable(
  reader: Reader,
  node: SyntaxNode,
  declarator: Declarator,
  known: Pick<Definition, "type" | "value">,
  place: Place,
): void {
  const { tree, facts } = reader;
  const { name, qualifier } = readDeclaredName(reader, declarator.name, innerScope(place));
  if (name === "") return;
  const { initialiser } = declarator;
  const isField = facts.scope(place.scope).kind === "class";
  const isStatic = hasSpecifier(reader, node, "static");
  const isConstant =
    hasSpecifier(reader, node, "constexpr") || (hasSpecifier(reader, node, "const") && declarator.indirections === 0);
  const traits: Trait[] = [...place.traits];
  if (isStatic) traits.push(isField ? "static" : "cpp:internal");
  if (initialiser === undefined && (isField ? isStatic : hasSpecifier(reader, node, "extern")))
    traits.push("declaration");

  const isLong =
    initialiser !== undefined && tree.end(initialiser) - tree.start(initialiser) > LONGEST_SHOWN_INITIALISER;
  const whole = declarator.node ?? node;
  const end = isLong ? tree.start(initialiser) : Math.max(tree.end(whole), tree.end(initialiser ?? whole));
  const header = headerOfPart(reader, node, place, { start: tree.start(whole), end });
  facts.addDefinition({
    category: "variable",
    name,
    scope: place.scope,
    at: tree.start(declarator.name ?? node),
    kind: isField && !(isStatic && isConstant) ? "field" : isConstant ? "constant" : "variable",
    ...header,
    signature: header.signature?.replace(/ ?=$/, ""),
    traits,
    qualifier,
    typeParameters: place.template?.parameters,
    ...known,
  });
}
