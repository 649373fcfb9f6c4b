import type { ExpressionId, ScopeId } from "../../../facts.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import { pointerTo, readType } from "./names.js";
import type { Reader } from "./reader.js";

/** What `*name[3]`, `&name(int)` or `(*name)(int) = 0` declares. */
export interface Declarator {
  readonly node?: SyntaxNode;
  readonly name?: SyntaxNode;
  /** How many pointers and arrays lie between the name, or a function's result, and the declared type. */
  readonly indirections: number;
  readonly isReference: boolean;
  readonly isPack: boolean;
  /** The node that holds the parameters, if the name is a function's. */
  readonly function?: SyntaxNode;
  readonly isFunctionPointer: boolean;
  readonly initialiser?: SyntaxNode;
}

export function readDeclarator({ tree }: Reader, outermost: SyntaxNode | undefined): Declarator {
  let name, call, initialiser;
  let [indirections, isReference, isPack, isFunctionPointer] = [0, false, false, false];
  for (let node = outermost; node !== undefined && name === undefined;) {
    const type = tree.type(node);
    if (!type.endsWith("_declarator") || type === "structured_binding_declarator") name = node;
    else if (type === "init_declarator") initialiser = tree.child(node, "value");
    else if (type === "variadic_declarator") isPack = true;
    else if (type.endsWith("function_declarator")) call = node;
    else if (/pointer|array|reference/.test(type)) {
      isFunctionPointer ||= call !== undefined;
      call = undefined;
      if (type.includes("reference")) isReference = true;
      else indirections++;
    }
    node =
      tree.child(node, "declarator") ??
      tree.namedChildren(node).find((child) => innerDeclarator.test(tree.type(child)));
  }
  if (name !== undefined) call ??= conversionParameters({ tree }, name);
  return { node: outermost, name, indirections, isReference, isPack, function: call, isFunctionPointer, initialiser };
}

/** The type of the name, or of a function's result, given the type at the head of the declaration. */
export function declaredType(reader: Reader, head: ExpressionId, declarator: Declarator): ExpressionId {
  if (declarator.isFunctionPointer) return reader.facts.addOperation("function pointer", []);
  let type = head;
  for (let count = 0; count < declarator.indirections; count++) type = pointerTo(reader, type);
  return type;
}

/** Records what the sizes and parameters in `char name[SIZE]` or `void (*name)(Event)` mention. */
export function readMentions(reader: Reader, declarator: Declarator, scope: ScopeId): void {
  const { tree } = reader;
  const { node: outermost, initialiser } = declarator;
  if (outermost === undefined) return;
  const end = Math.min(initialiser ?? Infinity, tree.after(outermost));
  for (let node = outermost; node < end;) {
    const field = tree.field(node);
    if (field === "size") reader.value(node, scope);
    else if (field === "type") readType(reader, node, scope);
    node = field === "size" || field === "type" || field === "scope" ? tree.after(node) : node + 1;
  }
}

const innerDeclarator = /_declarator$|identifier$|^operator_name$|^template_(?:function|method)$/;

// Status::operator bool() const
function conversionParameters({ tree }: Pick<Reader, "tree">, name: SyntaxNode): SyntaxNode | undefined {
  let last: SyntaxNode | undefined = name;
  while (last !== undefined && tree.type(last) === "qualified_identifier") last = tree.child(last, "name");
  if (last === undefined || tree.type(last) !== "operator_cast") return undefined;
  for (let node = last; node < tree.after(last); node++) {
    if (tree.type(node) === "abstract_function_declarator") return node;
  }
  return undefined;
}
