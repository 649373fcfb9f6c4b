import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { unique } from "../../../../model/collections.js";

/** An entry of a `compile_commands.json`, for a file of the repository. */
export interface CompileCommand {
  readonly path: string;
  readonly words: readonly string[];
  /** Absolute, as on the machine that wrote the entry. */
  readonly checkout: string;
  readonly includeFolders: readonly string[];
}

/** The include folders of each file in a `compile_commands.json`, in order, and relative to the repository. */
export function readCompilationDatabase(text: string, paths: ReadonlySet<string>): Map<string, string[]> {
  return new Map(
    readCompileCommands(text, paths).map(({ path, checkout, includeFolders }) => {
      const folders = includeFolders.map((folder) => posix.relative(checkout, folder));
      return [path, unique(folders.filter((folder) => !folder.startsWith("..")))];
    }),
  );
}

export function readCompileCommands(text: string, paths: ReadonlySet<string>): CompileCommand[] {
  const entries: unknown = parse(text);
  return (Array.isArray(entries) ? (entries as unknown[]) : []).flatMap((entry) => {
    const { directory, file, command, arguments: list } = (entry ?? {}) as Record<string, unknown>;
    if (typeof directory !== "string" || typeof file !== "string") return [];
    const absolute = (path: string): string => posix.resolve("/", slashed(directory), slashed(path));
    const path = repositoryPath(absolute(file), paths);
    if (path === undefined) return [];
    // The database may come from another machine, so where the repository stood is read off the file's own path.
    const checkout = absolute(file).slice(0, -path.length);
    const words = Array.isArray(list) ? list.map(String) : wordsOf(String(command));
    return { path, words, checkout, includeFolders: includeFolders(words).map(absolute) };
  });
}

function slashed(path: string): string {
  return path.replaceAll("\\", "/").replace(/^[A-Za-z]:/, "");
}

function repositoryPath(absolute: string, paths: ReadonlySet<string>): string | undefined {
  const parts = absolute.split("/");
  return parts.map((_, index) => parts.slice(index).join("/")).find((path) => paths.has(path));
}

function wordsOf(command: string): string[] {
  return (command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/["']/g, ""));
}

function includeFolders(words: readonly string[]): string[] {
  return words.flatMap((word, index) => {
    const folder = /^(?:[-/]I|-isystem|-iquote)(.*)/.exec(word)?.[1];
    return folder === undefined ? [] : [folder || (words[index + 1] ?? "")];
  });
}
