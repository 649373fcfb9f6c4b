import type { Resolver } from "./rules.js";
import { instanceOf, optionsOf, UNKNOWN } from "./values.js";
import type { InstanceValue, Value } from "./values.js";

/** A class's direct bases, each an instance, an external or unknown. A base that may be one of several gives all. */
export function basesOf(resolver: Resolver, { declaration, environment }: InstanceValue): Value[] {
  return resolver
    .groupOf(declaration)
    .flatMap(({ unit, definition }) => (definition.bases ?? []).map((id) => resolver.evaluate(unit, id, environment)))
    .flatMap((base) => optionsOf(instanceOf(base)))
    .map((base) => (base.kind === "instance" || base.kind === "external" ? base : UNKNOWN));
}

/** Python's C3 order. Without a shared ancestor it is plain depth-first order, which suits the other languages. */
export function linearize(resolver: Resolver, instance: InstanceValue): Value[] {
  const bases = basesOf(resolver, instance);
  let lines = bases.map((base) => (base.kind === "instance" ? resolver.lineage(base) : [base]));
  const order: Value[] = [instance];
  for (;;) {
    lines = lines.map((line) => line.filter((entry) => !order.some((placed) => isSameClass(placed, entry))));
    lines = lines.filter((line) => line.length > 0);
    if (lines.length <= 1) return order.concat(...lines);
    const heads = lines.map((line) => line[0] as Value);
    const free = heads.find((head) => !lines.some((line) => line.findLastIndex((at) => isSameClass(at, head)) > 0));
    order.push(free ?? (heads[0] as Value));
  }
}

function isSameClass(a: Value, b: Value): boolean {
  if (a.kind === "instance") return b.kind === "instance" && a.declaration === b.declaration;
  return a.kind === "external" ? b.kind === "external" && a.name === b.name : a === b;
}
