import { hasTrait } from "../../../facts.js";
import type { Query } from "../../../resolve/rules.js";
import { external, undeclared, UNRESOLVED } from "../../../resolve/values.js";
import type { Resolution, Value } from "../../../resolve/values.js";
import { isHeader } from "../files.js";
import { prefixOf } from "./headers.js";
import { isClient, isDefinition } from "./linkage.js";
import { GLOBAL } from "./namespace-index.js";
import type { NamespaceSearch } from "./namespace-search.js";
import type { Program } from "./program.js";

/** Judges a name that no search found: it is another library's, or nobody's, or there is no telling. */
export class AbsentNames {
  #ownNamespaces: ReadonlySet<string> | undefined;

  constructor(
    private readonly program: Program,
    private readonly namespaces: NamespaceSearch,
  ) {}

  /** Whether a namespace is the library's own, rather than one that it only adds to, as it may to `std`. */
  isOwn(namespace: string): boolean {
    return (this.#ownNamespaces ??= this.#findOwnNamespaces()).has(outermost(namespace));
  }

  inNamespace(namespace: string, query: Query): Resolution {
    const { name } = query;
    if (!this.isOwn(namespace)) return this.#foreign(query, namespace);
    const used = this.namespaces.usedBy([namespace], query);
    const isDeclared = this.namespaces.homesOf(query).includes(namespace) && query.from.origin !== "snippet";
    if (isDeclared || !this.#isClosed(namespace, query) || !used.every((value) => this.#isKnown(value, query)))
      return UNRESOLVED;
    return undeclared({
      kind: "missing",
      what: "name",
      name,
      owner: namespace,
      candidates: () => this.#namesIn(namespace),
    });
  }

  unqualified(query: Query): Resolution {
    return this.#foreign(query, GLOBAL);
  }

  #foreign(query: Query, namespace: string): Resolution {
    const mayBeOurs =
      namespace === GLOBAL &&
      query.origin !== undefined &&
      this.namespaces.homesOf(query).some((home) => home !== "std");
    return mayBeOurs ? UNRESOLVED : undeclared(external(query.name));
  }

  #isKnown(used: Value, query: Query): boolean {
    return used.kind === "namespace" && this.isOwn(used.name) && this.#isClosed(used.name, query);
  }

  #isClosed(namespace: string, { from }: Query): boolean {
    const places = this.program.indexesFor(from).flatMap((index) => index.places.get(namespace) ?? []);
    return !places.some(({ unit, scope }) => unit.scope(scope).open && (unit === from || isHeader(unit.path)));
  }

  #namesIn(namespace: string): string[] {
    const { members, children } = this.program.index;
    return [...members, ...children].filter(([, homes]) => homes.has(namespace)).map(([name]) => name);
  }

  #findOwnNamespaces(): Set<string> {
    const own = new Set<string>();
    for (const homes of this.program.index.members.values()) {
      for (const [home, declarations] of homes) {
        const isNew = declarations.some(
          (one) => !isClient(one.unit) && isDefinition(one) && !hasTrait(one.definition, "cpp:specialisation"),
        );
        if (isNew) own.add(outermost(home));
      }
    }
    const borrowed = new Set([GLOBAL, "std", ...[...this.program.headers.absent].map(prefixOf)]);
    return new Set(
      [...own].filter((name) => !borrowed.has(name.toLowerCase()) || this.program.headers.isOwnPrefix(name)),
    );
  }
}

function outermost(namespace: string): string {
  return namespace.replace(/::.*/, "");
}
