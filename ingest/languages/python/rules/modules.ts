import { getOrCreate, unique } from "../../../../model/collections.js";
import type { Unit } from "../../../resolve/unit.js";
import { external, UNKNOWN } from "../../../resolve/values.js";
import type { NamespaceValue, Value } from "../../../resolve/values.js";
import { folderOf, foldersAround, inFolder } from "../paths.js";
import { standardModules } from "../standard-names.js";
import type { Layout } from "./layout.js";

/** Finds the module that an import names. */
export class Modules {
  private readonly byStem = new Map<string, NamespaceValue | undefined>();
  private readonly stems = new Map<Value, string>();
  private readonly searchPaths = new Map<string, readonly string[]>();
  private promised: Set<string> | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly units: readonly Unit[],
  ) {}

  find(from: Unit, specifier: string): Value {
    if (specifier.startsWith(".")) {
      const stem = from.origin === "snippet" ? undefined : relativeStem(from, specifier);
      return (stem === undefined ? undefined : this.at(stem)) ?? UNKNOWN;
    }
    const [top = "", ...rest] = specifier.split(".");
    if (standardModules.has(top)) return external(specifier);
    const packages = this.stemsFor(from, top).flatMap((stem) => this.at(stem) ?? []);
    // A regular package comes before any plain folder of its name. Folders of one name add up to one package.
    const regular = packages.find(({ file }) => file !== undefined);
    for (const outer of regular ? [regular, ...packages] : packages) {
      const module = rest.reduce<NamespaceValue | undefined>((at, name) => at && this.submodule(at, name), outer);
      if (module !== undefined) return module;
    }
    if (packages.length === 0) return this.isSurelyExternal(from, top) ? external(specifier) : UNKNOWN;
    return regular === undefined ? UNKNOWN : this.absent(regular, rest);
  }

  /** The module, package or folder of modules at a path with no extension. */
  at(stem: string): NamespaceValue | undefined {
    return getOrCreate(this.byStem, stem, () => {
      const file = this.layout.fileAt(stem);
      if (file === undefined && this.layout.entriesOf(stem) === undefined) return undefined;
      const module: NamespaceValue = {
        kind: "namespace",
        name: this.layout.nameOf(stem),
        places: file ? [file.exports] : [],
        file,
      };
      this.stems.set(module, stem);
      return module;
    });
  }

  submodule(outer: NamespaceValue, name: string): NamespaceValue | undefined {
    const stem = this.stems.get(outer);
    return stem === undefined ? undefined : this.at(inFolder(stem, name));
  }

  submoduleNames(outer: NamespaceValue): string[] {
    const stem = this.stems.get(outer);
    return [...((stem === undefined ? undefined : this.layout.entriesOf(stem)) ?? [])].filter(
      (name) => name !== "__init__",
    );
  }

  /** Whether a package may have a compiled or generated module of this name, which no file shows. */
  mayBeBuilt(outer: NamespaceValue, name: string): boolean {
    const stem = this.stems.get(outer);
    if (stem === undefined || outer.file === undefined) return true;
    if (this.layout.entriesOf(stem) === undefined) return false;
    if (/^_|_pb2/.test(name) || this.layout.imported.has(`${outer.name}.${name}`)) return true;
    this.promised ??= new Set(this.units.flatMap(relativelyImportedStems));
    return this.promised.has(inFolder(stem, name));
  }

  /** Some ways of running a file would find its neighbour, or a package elsewhere in the repository. */
  private isSurelyExternal(from: Unit, top: string): boolean {
    const neighbour = this.layout.fileAt(inFolder(folderOf(from.path), top));
    return (neighbour === undefined || neighbour === from) && this.layout.holdersOf(top).length === 0;
  }

  private absent(outer: NamespaceValue, [name = "", ...rest]: readonly string[]): Value {
    const inner = this.submodule(outer, name);
    if (inner !== undefined) return this.absent(inner, rest);
    if (this.mayBeBuilt(outer, name)) return UNKNOWN;
    return { kind: "missing", what: "module", name, owner: outer.name, candidates: () => this.submoduleNames(outer) };
  }

  /** The places where a top-level module may be, best first. */
  private stemsFor(from: Unit, top: string): string[] {
    const { layout } = this;
    if (top === layout.rootPackage) return [""];
    const holders = layout.holdersOf(top);
    const folders = [
      ...(from.origin === "snippet" ? layout.roots : this.searchPath(from.path)),
      ...(holders.length === 1 ? holders : []),
      ...this.addedFolders(from),
    ];
    return unique(folders.map((folder) => inFolder(folder, top))).filter((stem) => `${stem}.py` !== from.path);
  }

  private addedFolders({ path, facts }: Unit): string[] {
    const note = facts.expressions.at(-1);
    if (note?.kind !== "operation") return [];
    if (note.operator !== "editsPath") return note.operator === "script" ? [folderOf(path)] : [];
    const around = foldersAround(path);
    const mentioned = [/[\w-]+/g, /[a-z]+/gi].flatMap((word) => note.text?.match(word) ?? []);
    return [...around.flatMap((folder) => mentioned.map((name) => inFolder(folder, name))), ...around];
  }

  /** The folder that running or testing a file puts on the path, then the roots, the nearest first. */
  private searchPath(path: string): readonly string[] {
    return getOrCreate(this.searchPaths, folderOf(path), () => {
      const { layout } = this;
      const around = foldersAround(path);
      const isInsidePackage = (at: number): boolean =>
        around.slice(at).some((folder) => layout.isPackage(folder) && !layout.roots.includes(folder));
      const own = around.find((folder, at) => !layout.isPackage(folder) && !isInsidePackage(at));
      const near = around.flatMap((folder) =>
        layout.roots.filter((root) => root === folder || folderOf(root) === folder),
      );
      return unique([...(own === undefined ? [] : [own]), ...near, ...layout.roots]);
    });
  }
}

function relativeStem(from: Unit, specifier: string): string | undefined {
  const rest = specifier.replace(/^\.+/, "");
  const base = foldersAround(from.path)[specifier.length - rest.length - 1];
  return base === undefined ? undefined : inFolder(base, rest.replaceAll(".", "/"));
}

function relativelyImportedStems(unit: Unit): string[] {
  return unit.facts.imports.flatMap(({ specifier, name = "" }) => {
    const stem = specifier.startsWith(".") ? relativeStem(unit, specifier) : undefined;
    return stem === undefined ? [] : [stem, inFolder(stem, name)];
  });
}
