import { dirname, isAbsolute } from "node:path";
import { getOrCreate } from "../../../model/collections.js";
import type { Mount } from "../../sandbox/backend.js";
import type { Site } from "../framework.js";
import { findProgram, mountsOf } from "../programs.js";
import { repositoryFolder } from "../source-copy.js";
import { buildFolder, buildSeconds, findRecipe } from "./flags.js";

/** What every trial of a repository shares. Each part is built once, when it is first needed. */
export interface Artifacts {
  /** With the build folder read-only, so that no trial can change what the next is linked with. */
  readonly mounts: readonly Mount[];
  /** The compiler and its flags. */
  compiler(): Promise<string[]>;
  /** Options to compile and to link with GoogleTest. */
  framework(): Promise<{ readonly compile: string[]; readonly link: string[] }>;
  /** Options to link with the library. */
  library(): Promise<string[]>;
}

export const passedMark = "repotutor: passed";

/** Runs the tests that lie in the file named by TRIAL. An early exit prints no mark. */
const testMain = `#include <cstdio>
#include <cstdlib>
#include <gtest/gtest.h>
int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  auto& all = *testing::UnitTest::GetInstance();
  std::string filter = "none";
  for (int s = 0; s < all.total_test_suite_count(); s++)
    for (int t = 0; t < all.GetTestSuite(s)->total_test_count(); t++) {
      auto& test = *all.GetTestSuite(s)->GetTestInfo(t);
      if (test.file() == std::string(std::getenv("TRIAL")))
        filter += std::string(":") + test.test_suite_name() + "." + test.name();
    }
  testing::GTEST_FLAG(filter) = filter;
  if (RUN_ALL_TESTS() != 0) return 1;
  std::puts(all.successful_test_count() > 0 ? "${passedMark}" : "repotutor: skipped");
}
`;

export async function openArtifacts(site: Site): Promise<Artifacts> {
  const { codebase, settings } = site;
  const prebuilt = settings.libraries.filter((library) => isAbsolute(library)).map((library) => dirname(library));
  const tools = [...(await findProgram(site, "compiler")), ...mountsOf(prebuilt)];
  const folder = { source: site.buildFolder, target: buildFolder };
  const building = [...tools, { ...folder, writable: true }];
  const recipe = once(() => findRecipe(site, building));
  const compiler = async (): Promise<string[]> => [settings.compiler, ...(await recipe()).flags];

  /** In the script, "$@" is the compiler with its flags. A file that does not compile shows when it is missed. */
  async function build(script: string, files: Record<string, string>): Promise<void> {
    const command = ["sh", "-c", `umask 022; ${script}`, "sh", ...(await compiler())];
    await site.run({ command, files, mounts: building, timeoutSeconds: buildSeconds });
  }

  return {
    mounts: [...tools, folder],
    compiler,
    framework: once(async () => {
      const mocks = codebase.files.some(({ path }) => codebase.text(path).includes("gmock/gmock.h"));
      const header = `${buildFolder}/framework.h`;
      const precompile = settings.precompileHeaders ? `"$@" -x c++-header ${header} -o ${header}.gch;` : "";
      await build(
        `cp framework.h ${header}; ${precompile} "$@" -include ${header} -c main.cpp && ar rc ${buildFolder}/main.a main.o`,
        { "framework.h": `#include <${mocks ? "gmock/gmock.h" : "gtest/gtest.h"}>\n`, "main.cpp": testMain },
      );
      return {
        compile: ["-include", header],
        link: [`${buildFolder}/main.a`, ...(mocks ? ["-lgmock"] : []), "-lgtest"],
      };
    }),
    library: once(async () => {
      const { sources } = await recipe();
      const archive = `${buildFolder}/library.a`;
      await build(
        `n=0; ar rc ${archive}
        while read -r file; do
          case "$file" in *.c) language=c;; *) language=c++;; esac
          n=$((n + 1)); "$@" -x $language -c "$file" -o $n.o 2>/dev/null && ar q ${archive} $n.o
        done < sources; ranlib ${archive}`,
        { sources: sources.map((path) => `${repositoryFolder}/${path}\n`).join("") },
      );
      return [archive, ...settings.libraries, ...prebuilt.map((path) => `-Wl,-rpath,${path}`)];
    }),
  };
}

function once<Value>(create: () => Value): () => Value {
  const made = new Map<undefined, Value>();
  return () => getOrCreate(made, undefined, create);
}
