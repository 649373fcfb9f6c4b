import type { Unit } from "../../../resolve/unit.js";
import type { IncludePaths } from "./include-paths.js";

/** One bit for each of the repository's files. */
type FileSet = Uint32Array;

/** Which files a file sees through its includes. */
export class Visibility {
  readonly #indexes: ReadonlyMap<Unit, number>;
  readonly #included = new WeakMap<Unit, readonly Unit[]>();
  readonly #closures = new WeakMap<Unit, FileSet>();
  readonly #companions = new WeakMap<Unit, FileSet>();

  constructor(
    private readonly units: readonly Unit[],
    private readonly paths: IncludePaths,
  ) {
    this.#indexes = new Map(units.map((unit, index) => [unit, index]));
  }

  sees(from: Unit, unit: Unit): boolean {
    return from === unit || unit.origin === "prelude" || this.#has(this.#closureOf(from), unit);
  }

  /** Whether some file includes both. An `.inl` file, say, leans on what its includer has already seen. */
  areCompiledTogether(from: Unit, unit: Unit): boolean {
    let companions = this.#companions.get(from);
    if (companions === undefined) {
      const union = (companions = this.#emptySet());
      for (const includer of this.units) {
        if (this.sees(includer, from))
          this.#closureOf(includer).forEach((bits, at) => (union[at] = (union[at] ?? 0) | bits));
      }
      this.#companions.set(from, union);
    }
    return this.#has(companions, unit);
  }

  #closureOf(start: Unit): FileSet {
    const known = this.#closures.get(start);
    if (known !== undefined) return known;
    const closure = this.#emptySet();
    const pending = [start];
    for (let unit = pending.pop(); unit !== undefined; unit = pending.pop()) {
      if (this.#has(closure, unit)) continue;
      const index = this.#indexes.get(unit);
      if (index !== undefined) closure[index >>> 5] = (closure[index >>> 5] ?? 0) | (1 << index);
      for (const next of this.#includedBy(unit)) pending.push(next);
    }
    this.#closures.set(start, closure);
    return closure;
  }

  #includedBy(unit: Unit): readonly Unit[] {
    let included = this.#included.get(unit);
    if (included === undefined) {
      included = unit.facts.imports
        .map((entry) => this.paths.find(unit, entry))
        .filter(({ length }) => length === 1)
        .flat();
      this.#included.set(unit, included);
    }
    return included;
  }

  #has(set: FileSet, unit: Unit): boolean {
    const index = this.#indexes.get(unit);
    return index !== undefined && ((set[index >>> 5] ?? 0) & (1 << index)) !== 0;
  }

  #emptySet(): FileSet {
    return new Uint32Array((this.units.length >>> 5) + 1);
  }
}
