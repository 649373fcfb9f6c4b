import { posix } from "node:path";
import type { Codebase } from "../../../ingest/codebase.js";
import { unique } from "../../../model/collections.js";
import { defined } from "../../../model/errors.js";
import { digest } from "../../../model/hash.js";
import { workFolder } from "../../sandbox/sandbox.js";
import { diagnose, skipped } from "../diagnosis.js";
import { type Framework, partsOf } from "../framework.js";
import { findProgram } from "../programs.js";
import { repositoryFolder, withFilesIn } from "../source-copy.js";
import type { Outcome, Trial } from "../types.js";
import { driver } from "./driver.js";

interface Report {
  readonly status: "passed" | "compiled" | "invalid" | "failed" | "slow" | "skipped";
  readonly output: string;
}

/** pytest if the interpreter has it, and else unittest. */
export const pytest: Framework = {
  languages: ["python"],
  remedy: "Set runners.python to the interpreter of an environment with the repository's test dependencies.",
  async open(site) {
    const mounts = await findProgram(site, "python");
    const { roots, packages } = layoutOf(site.codebase);
    const environment = { PYTHONPATH: roots.join(":"), PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" };
    return {
      batchKey: (trial) => `${hasTests(trial)} ${!trial.tests} ${posix.dirname(trial.beside ?? "")}`,
      async run(trials) {
        const placed = trials.map(place);
        const batch = {
          packages,
          seconds: Math.ceil(site.timeoutSeconds),
          hasTests: hasTests(defined(trials[0])),
          hasChecks: Boolean(trials[0]?.tests),
          trials: placed.map(({ id, path, compileOnly }) => ({ id, compileOnly, path: `${repositoryFolder}/${path}` })),
        };
        const result = await withFilesIn(site.copy, new Map(placed.map(({ path, text }) => [path, text])), () =>
          site.run({
            command: [site.settings.python, `${workFolder}/driver.py`],
            files: { "driver.py": driver, "batch.json": JSON.stringify(batch) },
            collect: placed.map(({ id }) => `${id}.json`),
            workingFolder: repositoryFolder,
            timeoutSeconds: site.timeoutSeconds * (trials.length + 1),
            mounts,
            environment,
          }),
        );
        return placed.map(({ id }) => {
          const report = result.collected[`${id}.json`];
          if (report !== undefined) return outcomeOf(JSON.parse(report) as Report, packages);
          // pytest gave up before any trial, as when a conftest.py cannot be imported.
          return result.stoppedBy ? undefined : outcomeOf({ status: "skipped", output: result.output }, packages);
        });
      },
    };
  },
};

function hasTests({ tests = "", compileOnly }: Trial): boolean {
  return !compileOnly && /^\s*(?:async )?def test/m.test(tests) && !/^test\w*\(\)/m.test(tests);
}

function place(trial: Trial): { id: string; path: string; text: string; compileOnly: boolean } {
  const id = digest(JSON.stringify(trial)).slice(0, 12);
  const code = partsOf(trial).join("\n\n\n");
  const future = /^from __future__ import [\w, ]+$/gm;
  return {
    id,
    path: posix.join(posix.dirname(trial.beside ?? ""), `test_${id}.py`),
    text: `${unique(code.match(future) ?? [])
      .map((line) => `${line}\n`)
      .join("")}${code.replace(future, "")}\n`,
    compileOnly: trial.compileOnly ?? false,
  };
}

/** The folders to import from, and the library's top-level packages. */
function layoutOf({ files }: Codebase): { roots: string[]; packages: string[] } {
  const modules = files.flatMap(({ path, language, role, moduleName }) => {
    if (language !== "python" || (role !== "source" && role !== "example") || moduleName === undefined) return [];
    const parts = path.replace(/(?:\/__init__)?\.pyi?$/, "").split("/");
    const names = moduleName.split(".");
    return {
      root: parts.slice(0, -names.length).join("/"),
      name: defined(names[0]),
      isPackage: names.length > 1 || path.endsWith("__init__.py"),
      isLibrary: role === "source",
    };
  });
  const library = modules.filter(({ isLibrary }) => isLibrary);
  const examples = modules.filter(({ isLibrary, isPackage }) => !isLibrary && isPackage);
  return {
    roots: unique([...library.map(({ root }) => root), "", ...examples.map(({ root }) => root)]).map((root) =>
      posix.join(repositoryFolder, root),
    ),
    packages: unique(library.flatMap(({ name, isPackage }) => (isPackage ? name : []))),
  };
}

function outcomeOf({ status, output }: Report, packages: readonly string[]): Outcome {
  if (status === "passed" || status === "compiled") return { kind: status };
  if (status === "invalid") return diagnose("compile", output);
  const absent = /(?:No module named|could not import) '(\w+)/.exec(output)?.[1];
  const dependency = absent !== undefined && !packages.includes(absent) ? absent : undefined;
  if (status === "skipped" && dependency === undefined) return skipped(output);
  return diagnose(status === "slow" ? "limit" : "run", output, dependency);
}
