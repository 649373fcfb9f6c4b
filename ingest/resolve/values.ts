import type { Expression } from "../facts.js";
import { NO_DECLARATIONS } from "./unit.js";
import type { Declaration, Place, Unit } from "./unit.js";

/** What the resolver knows of an expression. A class's name gives a `type`, whose `of` is the class's instance. */
export type Value =
  | { readonly kind: "unknown" }
  | MissingValue
  | ExternalValue
  | NamespaceValue
  | InstanceValue
  | FunctionValue
  | { readonly kind: "type"; readonly of: Value }
  /** A value of a type parameter that nothing has bound. */
  | { readonly kind: "generic"; readonly parameter: Declaration }
  /** Holds no union, and never just one option. With none, it is "no value". */
  | { readonly kind: "union"; readonly options: readonly Value[] };

/** A name that a fully known scope lacks. Whatever is derived from it is unknown, so each fault shows once. */
export interface MissingValue {
  readonly kind: "missing";
  readonly what: "module" | "header" | "name" | "member";
  readonly name: string;
  /** Where it was looked for, as a user would write it. */
  readonly owner?: string;
  readonly candidates: () => Iterable<string>;
}

/** Something that is proved to lie outside the repository. An external type and its instances are one value. */
export interface ExternalValue {
  readonly kind: "external";
  /** In full: `std::vector`, `os.path.join`. */
  readonly name: string;
  /** Type arguments, as the values that they describe. */
  readonly args: readonly Value[];
}

/** A module, a package or a namespace. */
export interface NamespaceValue {
  readonly kind: "namespace";
  readonly name: string;
  readonly places: readonly Place[];
  /** The file that an import of it depends on. */
  readonly file?: Unit;
}

export interface InstanceValue {
  readonly kind: "instance";
  /** The class's main declaration. */
  readonly declaration: Declaration;
  readonly environment?: Environment;
}

export interface FunctionValue {
  readonly kind: "function";
  readonly overloads: readonly Declaration[];
  readonly environment?: Environment;
  /** The instance or type through which it was reached. */
  readonly receiver?: Value;
  /** Given explicitly, as the values that they describe. */
  readonly typeArguments?: readonly Value[];
}

/** What a name or a member leads to. It is resolved if it has declarations; otherwise its value says why not. */
export interface Resolution {
  /** Never links: those are followed. */
  readonly declarations: readonly Declaration[];
  readonly value: Value;
  /** The first link on the way. */
  readonly link?: Declaration;
}

/** What type parameters and `self` stand for while generic code is evaluated for one use. */
export class Environment {
  readonly self: Value | undefined;
  private keptResolutions: Map<Expression, Resolution> | undefined;
  private keptLineages: Map<Declaration, readonly Value[] | undefined> | undefined;

  constructor(
    private readonly outer: Environment | undefined,
    private readonly bindings: ReadonlyMap<Declaration, () => Value> | undefined,
    self?: Value,
  ) {
    this.self = self ?? outer?.self;
  }

  /** What the resolver has worked out here. Most environments never need either table. */
  get resolutions(): Map<Expression, Resolution> {
    return (this.keptResolutions ??= new Map());
  }

  get lineages(): Map<Declaration, readonly Value[] | undefined> {
    return (this.keptLineages ??= new Map());
  }

  /** The value that a type parameter describes here. */
  argumentOf(parameter: Declaration): Value | undefined {
    return this.bindings?.get(parameter)?.() ?? this.outer?.argumentOf(parameter);
  }
}

export const UNKNOWN: Value = { kind: "unknown" };
export const NO_VALUE: Value = { kind: "union", options: [] };
export const UNRESOLVED: Resolution = { declarations: NO_DECLARATIONS, value: UNKNOWN };

/** A wider union says too little to be worth its cost. */
const MAX_OPTIONS = 24;

export function external(name: string, args: readonly Value[] = []): ExternalValue {
  return { kind: "external", name, args };
}

export function moduleOf(unit: Unit, name: string): NamespaceValue {
  return { kind: "namespace", name, places: [unit.exports], file: unit };
}

/** The resolution of something that no declaration names. */
export function undeclared(value: Value): Resolution {
  return value === UNKNOWN ? UNRESOLVED : { declarations: NO_DECLARATIONS, value };
}

export function optionsOf(value: Value): readonly Value[] {
  return value.kind === "union" ? value.options : [value];
}

export function unionOf(values: readonly Value[]): Value {
  if (values.length === 1) return values[0] as Value;
  const options: Value[] = [];
  for (const value of values) {
    for (const option of optionsOf(value)) {
      const known = option.kind === "missing" ? UNKNOWN : option;
      if (!options.some((other) => isSame(other, known))) options.push(known);
    }
    if (options.length > MAX_OPTIONS) return UNKNOWN;
  }
  return options.length === 1 ? (options[0] as Value) : { kind: "union", options };
}

export function mapOptions(value: Value, change: (option: Value) => Value): Value {
  return value.kind === "union" ? unionOf(value.options.map(change)) : change(value);
}

/** The value that a type describes. A function type or a type literal already is one. */
export function instanceOf(type: Value): Value {
  return mapOptions(type, (option) => (option.kind === "type" ? option.of : orUnknown(option)));
}

export function typeOf(value: Value): Value {
  return mapOptions(value, (of) => (of.kind === "external" || of.kind === "unknown" ? of : { kind: "type", of }));
}

export function orUnknown(value: Value): Value {
  return value.kind === "missing" ? UNKNOWN : value;
}

/** Joins the resolutions of several options. A name is missing only if every option lacks it. */
export function merged(resolutions: readonly Resolution[]): Resolution {
  const present = resolutions.filter(({ value }) => value.kind !== "missing");
  if (present.length <= 1) return present[0] ?? resolutions[0] ?? UNRESOLVED;
  return {
    declarations: [...new Set(present.flatMap(({ declarations }) => declarations))],
    value: unionOf(present.map(({ value }) => value)),
    link: present.find(({ link }) => link !== undefined)?.link,
  };
}

/** Computes a value on first use. One that needs itself is unknown. */
export function lazy(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    if (value !== undefined) return value;
    value = UNKNOWN;
    return (value = compute());
  };
}

function isSame(a: Value, b: Value): boolean {
  if (a === b) return true;
  switch (a.kind) {
    case "external":
      return b.kind === a.kind && a.name === b.name && areSame(a.args, b.args);
    case "instance":
      return b.kind === a.kind && a.declaration === b.declaration && a.environment === b.environment;
    case "function":
      return b.kind === a.kind && a.overloads[0] === b.overloads[0] && a.environment === b.environment;
    case "namespace":
      return b.kind === a.kind && a.name === b.name && a.file === b.file;
    case "type":
      return b.kind === a.kind && isSame(a.of, b.of);
    case "generic":
      return b.kind === a.kind && a.parameter === b.parameter;
    default:
      return false;
  }
}

function areSame(a: readonly Value[], b: readonly Value[]): boolean {
  return a.length === b.length && a.every((value, index) => isSame(value, b[index] as Value));
}
