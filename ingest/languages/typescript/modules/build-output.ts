import { posix } from "node:path";
import { findFileOrIndex, isDeclarationFile, joinPath, withoutExtension } from "./files.js";

const outputFolder =
  /^(dist|build|out|output|lib|libs|es|esm|cjs|mjs|umd|commonjs|types|typings|dts|module)([-_.\d].*)?$/;

export function isBuildOutput(target: string): boolean {
  return outputFolder.test(joinPath(target).split("/")[0] ?? "");
}

/**
 * The paths that a manifest's target may have been built from, best first: "dist/esm/ajax/index.js" comes from
 * "src/ajax/index". The output itself is seldom in the repository, and is a poorer answer where it is.
 */
export function sourceCandidates(folder: string, target: string): string[] {
  const parts = withoutExtension(joinPath(target)).split("/");
  const kept = parts.findIndex((part, index) => index === parts.length - 1 || !outputFolder.test(part));
  const tails = Array.from({ length: kept + 1 }, (_, skipped) => parts.slice(skipped).join("/"));
  const under = (sources: readonly string[], among: readonly string[]): string[] =>
    among.flatMap((tail) => sources.map((source) => joinPath(folder, source, tail)));

  const literal = joinPath(folder, target);
  const inSourceFolder = under(["src", "source"], tails);
  if (!isBuildOutput(target)) return [literal, ...inSourceFolder];
  const elsewhere = under(["lib", "."], tails.slice(1));
  // With no src/ to explain it, lib/ is written by hand.
  return parts[0] === "lib" ? [...inSourceFolder, literal, ...elsewhere] : [...inSourceFolder, ...elsewhere, literal];
}

/** The source of the first target that has one. A declaration file is the last resort. */
export function findSource(files: ReadonlySet<string>, folder: string, targets: readonly string[]): string | undefined {
  const found = targets.flatMap((target) =>
    sourceCandidates(folder, target).flatMap((path) => findFileOrIndex(files, path) ?? []),
  );
  const code = found.filter((path) => !isDeclarationFile(path));
  // A file beside the manifest is often a stub that loads the build.
  const named = code.find((path) => posix.dirname(path) !== folder);
  const isInSource = named?.startsWith(`${joinPath(folder, "src")}/`);
  return (isInSource ? named : code[0]) ?? found[0];
}
