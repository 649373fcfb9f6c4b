import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Codebase } from "../../ingest/codebase.js";
import { joinModules } from "../../ingest/languages/typescript/testing/imports.js";
import { loadParser } from "../../ingest/syntax/parser.js";
import { UserError } from "../../model/errors.js";
import { digest } from "../../model/hash.js";
import { workFolder } from "../sandbox/sandbox.js";
import { diagnose, skipped } from "./diagnosis.js";
import { type Framework, partsOf, type Site } from "./framework.js";
import { findProgram } from "./programs.js";
import { repositoryFolder, withFilesIn } from "./source-copy.js";
import type { Outcome, Trial } from "./types.js";

/** One file's entry in the JSON report, which vitest writes as jest does. */
interface FileReport {
  readonly name: string;
  readonly status: string;
  readonly message?: string;
  readonly assertionResults: readonly { readonly status: string; readonly failureMessages?: readonly string[] }[];
}

const remedy = "Install the repository's packages in its folder, or set runners.nodeModules.";
const modules = `${repositoryFolder}/node_modules`;
const reportFile = `${workFolder}/report.json`;
const specifier = /(\bfrom\s*|\brequire\(|\bimport\s*\(?)(["'])([^"'\n]+)\2/g;

export const jestOrVitest: Framework = {
  languages: ["typescript", "javascript"],
  remedy,
  async open(site) {
    const { codebase, settings, copy } = site;
    const folders = new Map(copy.packageFolders);
    if (settings.nodeModules !== undefined) folders.set("node_modules", settings.nodeModules);
    const root = folders.get("node_modules");
    const tool = ["vitest", "jest"].find((name) => root !== undefined && existsSync(join(root, name)));
    if (tool === undefined) throw new UserError("UNAVAILABLE", `Neither jest nor vitest is installed. ${remedy}`);
    const mounts = [
      ...(await findProgram(site, "node")),
      ...Array.from(folders, ([path, source]) => ({ source, target: `${repositoryFolder}/${path}` })),
    ];
    return {
      batchKey: () => "",
      async run(trials) {
        const placed = await Promise.all(trials.map((trial) => place(codebase, tool, trial)));
        const paths = placed.map(([path]) => `${repositoryFolder}/${path}`);
        const { collected, stoppedBy, output } = await withFilesIn(copy, new Map(placed), () =>
          site.run({
            ...(tool === "vitest" ? vitestRun : jestRun)(site, paths),
            collect: ["report.json"],
            workingFolder: repositoryFolder,
            environment: { CI: "1", NO_COLOR: "1" },
            // Neither tool can stop an endless loop, so a batch gets little more time than one trial.
            timeoutSeconds: site.timeoutSeconds + 5 * (trials.length - 1),
            mounts,
          }),
        );
        const { testResults = [] } = JSON.parse(collected["report.json"] ?? "{}") as { testResults?: FileReport[] };
        return trials.map((trial, index) => {
          const report = testResults.find(({ name }) => name === paths[index]);
          if (report) return outcomeOf(codebase, trial, report);
          if (stoppedBy) return undefined;
          // Unless a trial ended the process, the tool itself did not start.
          if (!output.includes("process.exit")) return skipped(output);
          return trials.length > 1 ? undefined : diagnose("run", output);
        });
      },
    };
  },
};

function jestRun({ settings, codebase }: Site, paths: readonly string[]): { command: string[] } {
  const needsModules = codebase.file("package.json") && codebase.text("package.json").includes("vm-modules");
  const node = [settings.node, ...(needsModules ? ["--experimental-vm-modules"] : [])];
  const options = ["--ci", "--silent", "--runInBand", "--forceExit", "--coverage=false", "--watchman=false"];
  const output = ["--cacheDirectory=/tmp/jest", "--json", `--outputFile=${reportFile}`];
  return { command: [...node, `${modules}/jest/bin/jest.js`, ...options, ...output, "--runTestsByPath", ...paths] };
}

/** Vite writes beside the config that it loads, so it loads one that lies in the work folder. */
function vitestRun(
  { settings, codebase }: Site,
  paths: readonly string[],
): { command: string[]; files: Record<string, string> } {
  const own = ["vitest", "vite"].flatMap((name) =>
    codebase.files.filter(({ path }) => new RegExp(`^${name}\\.config\\.[cm]?[jt]s$`).test(path)),
  )[0];
  const config = `${own ? `import own from "${repositoryFolder}/${own.path}";` : "const own = {};"}
export default async (options) => {
  const config = await (typeof own === "function" ? own(options) : own);
  const test = { include: ${JSON.stringify(paths)}, coverage: { enabled: false }, typecheck: { enabled: false } };
  return { ...config, cacheDir: "/tmp/vite", test: { ...config.test, ...test, projects: undefined } };
};`;
  const options = [`--root=${repositoryFolder}`, `--config=${workFolder}/vitest.config.mjs`, "--no-file-parallelism"];
  const output = ["--silent=true", "--reporter=json", `--outputFile=${reportFile}`];
  return {
    command: [settings.node, `${modules}/vitest/vitest.mjs`, "run", ...options, ...output],
    files: { "vitest.config.mjs": config },
  };
}

/** Its name ends as a real test's does, so that the project's own patterns and transforms apply. */
async function place(codebase: Codebase, tool: string, trial: Trial): Promise<[path: string, text: string]> {
  const { language, tests = "", compileOnly } = trial;
  const model = trial.beside ?? codebase.symbols.find(({ isTest }) => isTest)?.locations[0].path;
  const { dir, base } = posix.parse(model ?? `code.test.${language === "typescript" ? "ts" : "js"}`);
  const id = `t${digest(JSON.stringify(trial)).slice(0, 12)}`;
  const path = posix.join(dir, `${id}.${base}`);
  const parse = await loadParser(/\.[cm]?ts$/.test(path) ? "typescript" : "tsx");
  const hasTests = !compileOnly && /\b(?:it|test)(?:\.\w+)*\s*[(`]/.test(tests);
  const standIn = tool === "vitest" ? `import { test as ${id} } from "vitest";\n${id}` : "test";
  const parts = compileOnly ? [trial.given ?? "", trial.solution] : partsOf(trial);
  // The package's own name would lead to its build output, which is not in the copy.
  const code = joinModules(parts, parse).replace(specifier, (whole, lead: string, quote: string, name: string) => {
    const file = codebase.files.find(({ moduleName, role }) => moduleName === name && role === "source");
    if (file === undefined || name.startsWith(".")) return whole;
    return `${lead}${quote}./${posix.relative(dir, file.path).replace(/\.tsx?$/, "")}${quote}`;
  });
  return [path, `// @ts-nocheck\n${code}\n${hasTests ? "" : `${standIn}("loads", () => {});\n`}`];
}

function outcomeOf({ files }: Codebase, trial: Trial, { status, message = "", assertionResults }: FileReport): Outcome {
  if (status !== "failed") {
    if (!assertionResults.some((test) => test.status === "passed")) return skipped("Its tests were skipped.");
    return { kind: trial.compileOnly ? "compiled" : "passed" };
  }
  const failures = assertionResults.flatMap(({ failureMessages }) => failureMessages ?? []).join("\n");
  const output = (failures || message).replace(/^\s+at .*(?:node_modules|node:|<anonymous>).*\n?/gm, "");
  const absent =
    /(?:Cannot find (?:module|package)|Failed to (?:resolve import|load url)) ["']?((?:@[\w.-]+\/)?\w[\w.-]*)/.exec(
      output,
    )?.[1];
  const isSyntax =
    failures === "" && /SyntaxError|Transform failed|Parse (?:failure|error)|error TS\d|TS1\d{3}/i.test(output);
  const dependency = files.some(({ library }) => library === absent) ? undefined : absent;
  return diagnose(isSyntax ? "compile" : "run", output, dependency);
}
