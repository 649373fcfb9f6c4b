import { defined } from "../../../../model/errors.js";
import { deleting, type Edit, edited, neededBy, type Piece, tidied, within } from "../../../splitting/text.js";
import { ROOT, type SyntaxNode, type SyntaxTree } from "../../../syntax/tree.js";

export interface TestMacro {
  readonly node: SyntaxNode;
  readonly macro: string;
  readonly suite: string;
  readonly name: string;
  /** The openings of the namespaces around it, outermost first. */
  readonly namespaces: readonly string[];
}

/** The declarations of a test file, at any depth of namespaces and `#if`. */
export interface TestUnit {
  readonly tests: TestMacro[];
  readonly helpers: (Piece & { readonly node: SyntaxNode })[];
  /** Comments, `main`, and the macros that instantiate or register something. */
  readonly extras: SyntaxNode[];
  readonly includes: SyntaxNode[];
}

const groups = /^(?:namespace_definition|declaration_list|preproc_(?:if|ifdef|else|elif))$/;

export function readUnit(tree: SyntaxTree): TestUnit {
  const unit: TestUnit = { tests: [], helpers: [], extras: [], includes: [] };
  function visit(group: SyntaxNode, namespaces: readonly string[]): void {
    for (const node of tree.children(group)) {
      if (!tree.isNamed(node) || /^(?:name|condition)$/.test(tree.field(node) ?? "")) continue;
      const [type, text] = [tree.type(node), tree.text(node)];
      const [, macro, suite = "", name = ""] =
        /^((?:TYPED_)?TEST(?:_[FP])?)\s*\(\s*(\w+)\s*,\s*(\w+)\s*\)\s*\{/.exec(text) ?? [];
      if (type === "namespace_definition") visit(node, [...namespaces, text.slice(0, text.indexOf("{") + 1)]);
      else if (groups.test(type)) visit(node, namespaces);
      else if (macro !== undefined) unit.tests.push({ node, macro, suite, name, namespaces });
      else if (type === "preproc_include") unit.includes.push(node);
      else if (type === "comment" || /^(?:int main\s*\(|INSTANTIATE_|BENCHMARK)/.test(text)) unit.extras.push(node);
      else unit.helpers.push({ node, names: namesOf(tree, node), text });
    }
  }
  visit(ROOT, []);
  return unit;
}

export function withoutTests(tree: SyntaxTree, { tests, extras }: TestUnit): string {
  const mains = extras.filter((node) => tree.text(node).startsWith("int main"));
  return edited(
    tree.source,
    0,
    tree.source.length,
    [...tests.map(({ node }) => node), ...mains].map((node) => deleting(tree, node)),
  );
}

/** The file's includes, and the helpers that the code needs. */
export function givenFor(tree: SyntaxTree, { tests, helpers, extras }: TestUnit, code: string): string {
  const needed = neededBy(code, helpers);
  const unneeded = [...tests, ...helpers.filter((helper) => !needed.includes(helper))].map(({ node }) => node);
  // The semicolon after a class is not part of it.
  const removal = (node: SyntaxNode): Edit => {
    const edit = deleting(tree, node);
    return tree.source[edit.end] === ";" ? { ...edit, end: edit.end + 1 } : edit;
  };
  let text = edited(tree.source, 0, tree.source.length, [...unneeded, ...extras].map(removal));
  for (let depth = 0; depth < 4; depth++) text = text.replace(/^namespace(?: +)?\{\s*\}|^#if.*\n\s*#endif.*/gm, "");
  return tidied(text.replace(/[ \t]+$/gm, ""));
}

export function inNamespaces(namespaces: readonly string[], code: string): string {
  return namespaces.length === 0
    ? code
    : `${namespaces.join("\n")}\n\n${code}\n\n${namespaces.map(() => "}").join("\n")}`;
}

/** A member that is defined outside its class goes by the class's name. None for a `using`, or for an operator. */
function namesOf(tree: SyntaxTree, node: SyntaxNode): string[] {
  if (tree.type(node) === "template_declaration") return namesOf(tree, defined(tree.namedChildren(node).at(-1)));
  if (tree.type(node) === "enum_specifier") {
    return within(tree, node).flatMap((one) => (tree.field(one) === "name" ? tree.text(one) : []));
  }
  const declarators = tree.children(node, "declarator");
  const named = declarators.length > 0 ? declarators : tree.children(node, "name");
  return named
    .flatMap((one) => /[A-Za-z_]\w*/.exec(tree.text(one)) ?? [])
    .filter((name) => !/^(?:operator|PrintTo|MATCHER\w*)$/.test(name));
}
