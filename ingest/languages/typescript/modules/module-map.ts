import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { findSource, isBuildOutput, sourceCandidates } from "./build-output.js";
import {
  applyPatterns,
  declarationsOf,
  findFile,
  isDeclarationFile,
  isJavaScriptFile,
  joinPath,
  matchWildcard,
  withoutExtension,
} from "./files.js";
import { Packages, type Loader, type Package } from "./packages.js";
import { CompilerConfigs } from "./tsconfig.js";

export type ModuleTarget =
  | { readonly kind: "resolved"; readonly path: string }
  | { readonly kind: "external" | "unknown" }
  | { readonly kind: "missing"; readonly candidates: readonly string[] };

export interface EntryPoint {
  readonly specifier: string;
  readonly path: string;
}

const asset = /\.(json5?|s?css|sass|less|svg|png|jpe?g|gif|webp|avif|ico|woff2?|html|mdx?|txt|ya?ml|wasm|node)$|\?/;
const packageName = /^(@[\w.-]+\/)?\w/;

/** Says which file a module specifier names, from the repository's paths and manifests alone. */
export class ModuleMap {
  private readonly packages: Packages;
  private readonly configs: CompilerConfigs;

  constructor(
    private readonly files: ReadonlySet<string>,
    manifests: ReadonlyMap<string, string>,
    loader: Loader,
  ) {
    this.packages = new Packages(manifests, loader);
    this.configs = new CompilerConfigs(manifests, this.packages);
  }

  resolve(specifier: string, fromPath: string): ModuleTarget {
    const target = /^\.\.?(\/|$)/.test(specifier)
      ? found(this.findRelative(specifier, fromPath))
      : this.resolveBare(specifier, fromPath);
    return target.kind !== "resolved" && asset.test(specifier) ? { kind: "external" } : target;
  }

  /** The declaration file that the compiler reads in place of the JavaScript file that `specifier` led to. */
  typesOf(path: string, specifier: string): string | undefined {
    if (!isJavaScriptFile(path)) return undefined;
    const [owner] = this.packages.around(path);
    const namesFile =
      /^\.\.?\//.test(specifier) &&
      `/${withoutExtension(path)}`.endsWith(`/${withoutExtension(posix.basename(specifier))}`);
    const isMain = owner !== undefined && !namesFile && this.findMain(owner) === path;
    const targets = isMain
      ? [...(owner.exports?.get(".") ?? []), ...owner.mains].map((target) => joinPath(owner.folder, target))
      : [];
    return (
      targets.find((target) => isDeclarationFile(target) && this.files.has(target)) ?? declarationsOf(this.files, path)
    );
  }

  /** The modules that the repository's packages offer, each package's main one first. */
  entryPoints(): EntryPoint[] {
    return this.packages.all.flatMap((owner) => this.entryPointsOf(owner));
  }

  /** The package that a file belongs to. */
  packageOf(path: string): Package | undefined {
    return this.packages.around(path).find(({ name }) => name !== undefined);
  }

  private findRelative(specifier: string, fromPath: string): string | undefined {
    const path = joinPath(posix.dirname(fromPath), specifier);
    const namesFolder = /(^|\/)\.{0,2}$/.test(specifier);
    const direct = namesFolder ? this.findInFolder(path) : this.findModule(path);
    if (direct !== undefined) return direct;
    // Tests often import the build: "../dist/index.js".
    const folder = this.packages.around(path)[0]?.folder ?? ".";
    const inPackage = posix.relative(`/${folder}`, `/${path}`);
    return isBuildOutput(inPackage) ? findSource(this.files, folder, [inPackage]) : undefined;
  }

  private findModule(path: string): string | undefined {
    return findFile(this.files, path) ?? this.findInFolder(path);
  }

  private findInFolder(folder: string): string | undefined {
    const owner = this.packages.at(folder);
    return (owner && this.findMain(owner)) ?? findFile(this.files, joinPath(folder, "index"));
  }

  private findMain({ folder, exports, mains }: Package): string | undefined {
    const targets = [...(exports?.get(".") ?? []), ...mains];
    if (targets.length === 0) return findFile(this.files, joinPath(folder, "index"));
    // A bundle is named after its package, not after the file that it was made from.
    const isBundled = targets.some(isBuildOutput) || findSource(this.files, folder, targets) === undefined;
    return findSource(this.files, folder, isBundled ? [...targets, "dist/index"] : targets);
  }

  private resolveBare(specifier: string, fromPath: string): ModuleTarget {
    if (/^[a-z]+:/.test(specifier)) return { kind: "external" };
    const { aliased, based } = this.configs.candidates(specifier, fromPath);
    for (const candidate of isBuiltin(specifier) ? aliased : [...aliased, ...based]) {
      const path = this.findModule(candidate);
      if (path !== undefined) return found(path);
    }
    if (isBuiltin(specifier)) return { kind: "external" };
    if (specifier.startsWith("#")) {
      const [owner] = this.packages.around(fromPath);
      return found(owner && findSource(this.files, owner.folder, applyPatterns(owner.imports, specifier) ?? []));
    }
    const named = this.packages.named(specifier, fromPath);
    if (named) return this.resolveInPackage(named.owner, named.subpath);
    // "@/lib/api" and "~/lib/api" are aliases that only a bundler's configuration explains.
    return { kind: packageName.test(specifier) ? "external" : "unknown" };
  }

  private resolveInPackage(owner: Package, subpath: string): ModuleTarget {
    if (subpath === ".") return found(this.findMain(owner));
    const targets = owner.exports ? (applyPatterns(owner.exports, subpath) ?? []) : [subpath];
    const path = findSource(this.files, owner.folder, targets);
    // An export that is listed by name exists, even if its source cannot be told.
    const mayBeBuilt = targets.length > 0 && (owner.exports?.has(subpath) === true || this.isUnbuilt(owner, subpath));
    if (path !== undefined || mayBeBuilt) return found(path);
    return { kind: "missing", candidates: this.entryPointsOf(owner).map(({ specifier }) => specifier) };
  }

  /** Whether a subpath lies in an output folder that the repository does not hold. */
  private isUnbuilt({ folder }: Package, subpath: string): boolean {
    const output = `${joinPath(folder, subpath.split("/")[1] ?? "")}/`;
    return isBuildOutput(subpath) && ![...this.files].some((path) => path.startsWith(output));
  }

  private entryPointsOf(owner: Package): EntryPoint[] {
    const { name, folder } = owner;
    if (name === undefined) return [];
    const subpaths = [...(owner.exports ?? [])].flatMap(([subpath, targets]) =>
      subpath.includes("*") ? this.expand(folder, subpath, targets) : [subpath],
    );
    return [...new Set([".", ...subpaths])].flatMap((subpath) => {
      const targets = (owner.exports && applyPatterns(owner.exports, subpath)) ?? [];
      const path = subpath === "." ? this.findMain(owner) : findSource(this.files, folder, targets);
      return path === undefined ? [] : [{ specifier: name + subpath.slice(1), path }];
    });
  }

  /** The subpaths that a pattern such as "./locales/*" stands for. */
  private expand(folder: string, subpath: string, targets: readonly string[]): string[] {
    // "./*": "./*" only keeps deep imports working, and offers no module.
    for (const target of targets.filter((one) => one !== "./*")) {
      // Where the target adds no extension, the user has to write it.
      const extension = target.endsWith("*") ? ".js" : "";
      for (const pattern of sourceCandidates(folder, target).map(withoutExtension)) {
        const matches = [...this.files].flatMap((path) => matchWildcard(pattern, withoutExtension(path)) ?? []);
        if (matches.length > 0) return matches.map((match) => subpath.split("*").join(match + extension));
      }
    }
    return [];
  }
}

function found(path: string | undefined): ModuleTarget {
  return path === undefined ? { kind: "unknown" } : { kind: "resolved", path };
}
