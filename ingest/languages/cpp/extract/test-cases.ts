import type { SyntaxNode } from "../../../syntax/tree.js";
import type { MacroUse } from "../preprocess/statement-macros.js";
import { readBody } from "./functions.js";
import { headerOf } from "./header.js";
import type { Place, Reader } from "./reader.js";
import { noteModule } from "./registrations.js";

interface TestCase {
  readonly name: string;
  /** The class whose members the body sees. */
  readonly fixture?: string;
}

/** Reads `MACRO(arguments) { ... }`. Unless it is a test, its calls belong to what encloses it. */
export function readMacroBlock(reader: Reader, node: SyntaxNode, macro: MacroUse, place: Place): void {
  const { tree, facts } = reader;
  const body = tree.child(node, "body");
  if (body === undefined) return;
  noteModule(reader, macro);
  const test = testCaseOf(macro);
  const at = tree.start(node);
  let outer = place.scope;
  // As the macro does, make the body a method of a class that derives from the fixture.
  if (test?.fixture !== undefined) {
    const [first = "", ...rest] = test.fixture.replace(/<[^]*/, "").split("::");
    const outermost = facts.addExpression({ kind: "name", name: first, scope: outer, at, meaning: "type" });
    const base = rest.reduce((object, name) => facts.addExpression({ kind: "member", object, name }), outermost);
    outer = facts.addBody(
      "class",
      facts.addDefinition({ category: "class", name: "", scope: outer, at, bases: [base] }),
    );
    facts.addReference("use", base, outer, tree.line(node));
  }
  const id = facts.addDefinition({
    category: "function",
    name: test?.name ?? "",
    scope: place.scope,
    at,
    parameters: [],
    ...(test && { kind: "test", traits: ["test", "cpp:internal"], ...headerOf(reader, node, place, tree.start(body)) }),
  });
  const scope = facts.addBody("function", id, outer);
  // The macro may declare names for its body, as `PYBIND11_MODULE(name, m)` does.
  if (!test) facts.scope(scope).open = true;
  readBody(reader, id, body, scope);
  reader.shared.leaveFunction();
}

/** Knows the macros of GoogleTest, Catch2, doctest and Boost.Test. */
function testCaseOf({ name, arguments: [first = "", second = ""] }: MacroUse): TestCase | undefined {
  const unquoted = (text: string): string => text.replace(/"\s*"/g, "").replace(/^"|"[^"]*$/g, "") || name.text;
  switch (name.text.replace(/^(?:CATCH|DOCTEST|GTEST)_/, "")) {
    case "TEST":
      return { name: second === "" ? unquoted(first) : `${first}.${second}` };
    case "TEST_F":
    case "TEST_P":
    case "TYPED_TEST":
    case "TYPED_TEST_P":
      return { name: `${first}.${second}`, fixture: first };
    case "TEST_CASE":
    case "SCENARIO":
    case "TEMPLATE_TEST_CASE":
    case "TEMPLATE_LIST_TEST_CASE":
    case "TEMPLATE_PRODUCT_TEST_CASE":
    case "TEST_CASE_TEMPLATE":
    case "BOOST_AUTO_TEST_CASE":
    case "BOOST_AUTO_TEST_CASE_TEMPLATE":
      return { name: unquoted(first) };
    case "TEST_CASE_METHOD":
    case "TEST_CASE_FIXTURE":
    case "SCENARIO_METHOD":
      return { name: unquoted(second), fixture: first };
    case "BOOST_FIXTURE_TEST_CASE":
      return { name: first, fixture: second };
    default:
      return undefined;
  }
}
