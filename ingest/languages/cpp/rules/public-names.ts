import { hasTrait } from "../../../facts.js";
import type { PublicPath } from "../../../resolve/rules.js";
import type { Declaration } from "../../../resolve/unit.js";
import { privatePart } from "./headers.js";
import type { Linkage } from "./linkage.js";
import { GLOBAL, within } from "./namespace-index.js";
import type { Program } from "./program.js";

export function qualifiedName(linkage: Linkage, main: Declaration): string {
  const { unit, definition } = main;
  const names = [definition.name];
  const passed = new Set([main]);
  let home = linkage.homeOf(main) ?? unit.enclosing(definition.scope, (owner) => owner.definition.name !== "");
  while (typeof home === "object" && !passed.has(home)) {
    passed.add(home);
    if (home.definition.name !== "") names.unshift(home.definition.name);
    home = linkage.homeOf(home);
  }
  return within(typeof home === "string" ? home : GLOBAL, names.join("::"));
}

/** The shortest name under which a public header declares the symbol, or brings it in with `using`. */
export function publicPath(program: Program, main: Declaration): PublicPath | undefined {
  const { resolver, index, headers } = program;
  const { name, category } = main.definition;
  const group = resolver.groupOf(main);
  const links = [...(index.members.get(name)?.values() ?? [])].flat().filter(({ unit, definition }) => {
    return (
      definition.category === "link" &&
      definition.value !== undefined &&
      resolver.resolve(unit, definition.value).declarations.some((one) => group.includes(one))
    );
  });
  // A forward declaration does not make a class usable.
  const usable = group.filter(
    ({ definition }) =>
      category !== "class" ||
      !hasTrait(definition, "declaration") ||
      !group.some((one) => one.definition.body !== undefined && headers.nameOf(one.unit)),
  );
  const paths = [...usable, ...links].flatMap(({ unit, definition }) => {
    const namespace = category === "macro" ? GLOBAL : program.namespaceOf(unit, definition.scope);
    const isPrivate =
      name.startsWith("_") ||
      /_(?:impl|internal|detail)(?:_|$)/i.test(name) ||
      namespace.split("::").some((part) => privatePart.test(part));
    const module =
      isPrivate || definition.qualifier !== undefined || !headers.isPublic(unit) ? undefined : headers.nameOf(unit);
    return module === undefined ? [] : [{ name: within(namespace, name), module }];
  });
  return paths.sort((a, b) => a.name.length - b.name.length)[0];
}
