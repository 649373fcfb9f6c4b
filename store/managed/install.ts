import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { UserError } from "../../model/errors.js";
import { type Layout, neo4jVersion } from "./layout.js";
import { javaCommand, missingTool } from "./tools.js";

const artifacts = [
  ["org.neo4j", "neo4j", neo4jVersion],
  ["org.neo4j.client", "neo4j-browser", "5.24.0"],
] as const;

// Pinned, since an old Maven would pick a far older plugin.
const copyDependencies = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies";

/** Going through Maven honours the user's mirror and proxy settings. */
export async function installJars(layout: Layout, notify: (message: string) => void): Promise<void> {
  if (existsSync(layout.jars)) return;
  notify(`Getting Neo4j Community ${neo4jVersion} and Neo4j Browser (GPL-3.0, 140 MB) through Maven, once.`);
  const work = join(layout.root, "download");
  await rm(work, { recursive: true, force: true });
  await mkdir(work);
  await writeFile(join(work, "pom.xml"), pom());
  const maven = await execa("mvn", ["-B", "-q", copyDependencies, "-DincludeScope=runtime", "-DoutputDirectory=lib"], {
    cwd: work,
    all: true,
    reject: false,
  });
  if (maven.code === "ENOENT") throw missingTool("Maven for its first download", "maven", "maven");
  if (maven.failed) {
    const cause = /ERROR\S* (.+)/.exec(maven.all)?.[1] ?? maven.all.split("\n", 1)[0];
    throw new UserError("UNAVAILABLE", `Maven could not get Neo4j: ${cause}`);
  }
  await rename(join(work, "lib"), layout.jars);
  await rm(work, { recursive: true });
}

/** The password reaches Neo4j in a file, which keeps it out of the process list. */
export async function setFirstPassword(layout: Layout): Promise<void> {
  if (existsSync(layout.passwordFile)) return;
  if (existsSync(join(layout.data, "databases", "neo4j"))) {
    throw new UserError("UNAVAILABLE", `The local Neo4j has data, but ${layout.passwordFile} is gone. Restore it.`);
  }
  const draft = `${layout.passwordFile}.new`;
  await writeFile(draft, randomBytes(16).toString("hex"), { mode: 0o600 });
  await execa(
    javaCommand(),
    ["-XX:TieredStopAtLevel=1", "-cp", join(layout.jars, "*"), "org.neo4j.cli.AdminTool"].concat([
      "dbms",
      "set-initial-password",
      `@${draft}`,
    ]),
    { env: { NEO4J_HOME: layout.root, NEO4J_CONF: layout.configuration } },
  );
  await rename(draft, layout.passwordFile);
}

function pom(): string {
  const dependencies = artifacts.map(
    ([group, name, version]) =>
      `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`,
  );
  return `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>repotutor</groupId><artifactId>local-neo4j</artifactId><version>1</version>
  <dependencies>${dependencies.join("")}</dependencies>
</project>`;
}
