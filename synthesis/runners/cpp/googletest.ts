import { posix } from "node:path";
import type { Codebase } from "../../../ingest/codebase.js";
import { defined } from "../../../model/errors.js";
import { digest } from "../../../model/hash.js";
import { diagnose, skipped } from "../diagnosis.js";
import { type Framework, partsOf, type Site } from "../framework.js";
import { repositoryFolder } from "../source-copy.js";
import type { Outcome, Trial } from "../types.js";
import { type Artifacts, openArtifacts, passedMark } from "./artifacts.js";
import { buildSeconds } from "./flags.js";

type Outcomes = (Outcome | undefined)[];

const testMacro = /^\s*(?:TYPED_)?TEST(?:_[FP])?\s*\(/m;
const ownMain = /\b(?:int|auto)\s+main\s*\(/;
/** A library may need NDEBUG, under which a test's own `assert` would pass anything. */
const assertionsOn = "#undef NDEBUG\n#include <cassert>\n";
/** The exit status of `timeout`. */
const outOfTime = "124";

/** Each trial is a process of its own, in a fresh copy of the data that lies beside its test. */
const script = `
xargs -0 -a compile.args env > compile.log 2>&1 || exit 2
[ -s link.args ] || exit 0
xargs -0 -a link.args env > link.log 2>&1 || exit 3
for n in $(seq 0 $((COUNT - 1))); do
  mkdir -p /tmp/$n/run /tmp/$n/tmp; cd /tmp/$n/run
  [ -z "$DATA" ] || cp -r "$DATA/." .
  TRIAL=trial$n.cpp TEST_TMPDIR=/tmp/$n/tmp timeout -k 1 $SECONDS_EACH /work/unit > ../log 2>&1
  echo $? > /work/$n.status; tail -c 6000 ../log > /work/$n.log
  cd /work; rm -rf /tmp/$n
done`;

export const googleTest: Framework = {
  languages: ["cpp"],
  remedy:
    "Install it, or point to it with runners.compilerFlags and runners.libraries. A standard header needs a newer runners.compiler.",
  async open(site) {
    const artifacts = await openArtifacts(site);
    return {
      batchKey: (trial) =>
        trial.defines && !trial.compileOnly && testMacro.test(trial.tests ?? "")
          ? digest(trial.beside ?? "", trial.given ?? "")
          : digest(JSON.stringify(trial)),
      run: (trials) => runUnit(site, artifacts, trials),
    };
  },
};

/** Compiles trials that share their given code as one unit. */
async function runUnit(site: Site, artifacts: Artifacts, trials: readonly Trial[]): Promise<Outcomes> {
  const first = defined(trials[0]);
  const code = partsOf(first).join("\n");
  const hasMain = ownMain.test(code);
  const isRun = !first.compileOnly && (hasMain || testMacro.test(code));
  const framework = /\bg(?:test|mock)\b/.test(code) || testMacro.test(code) ? await artifacts.framework() : undefined;
  const compiler = await artifacts.compiler();
  const folder = first.beside && posix.join(repositoryFolder, posix.dirname(first.beside));
  const compile = [
    ...compiler,
    ...(framework?.compile ?? []),
    ...(folder ? ["-iquote", folder] : []),
    "-c",
    "unit.cpp",
  ];
  const link = isRun
    ? [...compiler, "unit.o", ...(await artifacts.library()), ...(framework?.link ?? []), "-o", "unit"]
    : [];

  const { exitCode, collected } = await site.run({
    command: ["sh", "-c", script],
    files: { "unit.cpp": unitOf(trials), "compile.args": compile.join("\0"), "link.args": link.join("\0") },
    environment: { COUNT: `${trials.length}`, SECONDS_EACH: `${site.timeoutSeconds}`, DATA: folder ?? "", LC_ALL: "C" },
    collect: ["compile.log", "link.log", ...trials.flatMap((_, index) => [`${index}.status`, `${index}.log`])],
    timeoutSeconds: buildSeconds + site.timeoutSeconds * trials.length,
    mounts: artifacts.mounts,
  });
  if (exitCode === 2) return compileFailures(site.codebase, trials, collected["compile.log"] ?? "");
  if (exitCode === 3) return trials.length > 1 ? [] : [linkFailure(code, collected["link.log"] ?? "")];
  if (!isRun) return exitCode === 0 ? [{ kind: "compiled" }] : [];
  return trials.map((_, index) => {
    const status = collected[`${index}.status`]?.trim();
    const output = asIfAlone(collected[`${index}.log`] ?? "");
    if (status === undefined) return undefined;
    if (status === "0" && (hasMain || output.includes(passedMark))) return { kind: "passed" };
    if (status === "0" && output.includes("repotutor: skipped")) return skipped("Its tests were skipped.");
    return diagnose(status === outOfTime ? "limit" : "run", `${output}\nExit status ${status}.`);
  });
}

/** Each trial's names get a suffix, and its lines a file name, by which its errors and its tests are told apart. */
function unitOf(trials: readonly Trial[]): string {
  const sections = trials.map(({ solution, tests = "", defines = [] }, index) => {
    const rename = (code: string, name: string): string =>
      code.replace(new RegExp(`\\b${name}\\b`, "g"), `${name}_trial${index}`);
    return `#line 1 "trial${index}.cpp"\n${defines.reduce(rename, `${solution}\n${tests && assertionsOn}${tests}`)}\n`;
  });
  return [trials[0]?.given ?? "", ...sections].join("\n");
}

function asIfAlone(output: string): string {
  return output.replace(/_trial\d+/g, "").replace(/\btrial\d+\.cpp/g, "trial.cpp");
}

/** The trials that the errors name have failed, and the rest are compiled again. If none is named, all have failed. */
function compileFailures(codebase: Codebase, trials: readonly Trial[], log: string): Outcomes {
  if (trials.length === 1 || !/\btrial\d+\.cpp/.test(log)) {
    return trials.map(() => diagnose("compile", asIfAlone(log), missingHeader(codebase, log)));
  }
  // An error inside a template follows the line that says who instantiated it.
  const reports = log.split(/^(?=trial\d+\.cpp:)/m);
  return trials.map((_, index) => {
    const own = reports.filter((report) => report.startsWith(`trial${index}.cpp:`));
    const isAtFault = own.some((report) => /^.*(?:error|required from here|in expansion of macro)/.test(report));
    return isAtFault ? diagnose("compile", asIfAlone(own.join(""))) : undefined;
  });
}

/** A header that the code asks for in one of the library's own folders is invented, not missing. */
function missingHeader({ files }: Codebase, log: string): string | undefined {
  const [, includer = "", quoted, plain] =
    /^(.*?):\d+:\d+: fatal error: (?:'(.+)' file not found|(.+): No such file)/m.exec(log) ?? [];
  const header = quoted ?? plain;
  if (header === undefined) return undefined;
  const top = header.split(/[/.]/)[0];
  const isOurs = files.some(({ moduleName, role }) => role === "source" && moduleName?.split(/[/.]/)[0] === top);
  return isOurs && includer.startsWith("trial") ? undefined : header;
}

/** A symbol that the code itself declares is its own to define. Any other is in a library that is not there. */
function linkFailure(code: string, log: string): Outcome {
  const [, library, symbol] =
    /cannot find -l([^\s:]+)|undefined reference to `(?:vtable for )?(\w[\w:]*)/.exec(log) ?? [];
  const [outermost] = symbol?.split("::") ?? [];
  const declaration = new RegExp(
    `(?:class|struct) ${outermost}\\b|^(?!\\s*return)[\\w:<>*& ]+[ *&]${outermost}\\s*[(;]`,
    "m",
  );
  return diagnose("compile", asIfAlone(log), library ?? (declaration.test(code) ? undefined : symbol));
}
