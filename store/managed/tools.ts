import { join } from "node:path";
import { execa } from "execa";
import { UserError } from "../../model/errors.js";

const oldestJava = 17;

export function javaCommand(): string {
  return process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin", "java") : "java";
}

export async function requireJava(): Promise<void> {
  const { failed, stderr } = await execa(javaCommand(), ["-version"], { reject: false });
  const version = failed ? undefined : /version "(?:1\.)?(\d+)/.exec(stderr)?.[1];
  if (Number(version) >= oldestJava) return;
  const found = version === undefined ? `"${javaCommand()}" does not run` : `this is Java ${version}`;
  throw missingTool(`Java ${oldestJava} or newer, and ${found}`, "openjdk-17-jre-headless", "--cask temurin@21");
}

export function missingTool(need: string, aptPackage: string, brewPackage: string): UserError {
  const install = process.platform === "darwin" ? `brew install ${brewPackage}` : `sudo apt install ${aptPackage}`;
  return new UserError(
    "UNAVAILABLE",
    `The local Neo4j needs ${need}. Run "${install}", or set NEO4J_URI to use a server of your own.`,
  );
}
