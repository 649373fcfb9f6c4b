import { hasTrait } from "../../../facts.js";
import type { PublicPath } from "../../../resolve/rules.js";
import type { Declaration } from "../../../resolve/unit.js";
import { privatePart } from "./headers.js";
import type { Linkage } from "./linkage.js";
import { GLOBAL, parentNamespace, within } from "./namespace-index.js";
import type { Program } from "./program.js";

const privateName = /^_|_impl$/;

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
  // A constant that each `#if` branch sets its own way configures the build.
  const isSetting = category === "macro" && group.length > 1 && !hasTrait(main.definition, "cpp:takesArguments");
  if (isSetting || group.some(({ definition }) => hasTrait(definition, "cpp:plumbing"))) return undefined;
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
    const isPrivate = privateName.test(name) || namespace.split("::").some((part) => privatePart.test(part));
    const module =
      isPrivate || definition.qualifier !== undefined || !headers.isPublic(unit) ? undefined : headers.nameOf(unit);
    return module === undefined ? [] : [{ name: within(namespace, name), module }];
  });
  return paths.sort((a, b) => a.name.length - b.name.length)[0];
}

/** A member is public if its class declares it so in a public header, which an opaque struct's does not. */
export function memberPath(program: Program, main: Declaration, outer: PublicPath): PublicPath | undefined {
  const { name } = main.definition;
  const isOffered = ({ unit, definition }: Declaration): boolean =>
    definition.qualifier === undefined &&
    !hasTrait(definition, "private") &&
    !hasTrait(definition, "cpp:deleted") &&
    program.headers.isPublic(unit);
  if (privateName.test(name) || !program.resolver.groupOf(main).some(isOffered)) return undefined;
  // C has no `Colour::RED`, and C++ needs none for a plain enum.
  const owner = hasTrait(main.definition, "cpp:unscoped") ? parentNamespace(outer.name) : outer.name;
  return { name: within(owner, name), module: outer.module };
}
