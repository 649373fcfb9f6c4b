import { execSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, expect, test } from "@jest/globals";
import { connect } from "../../store/connection.js";
import { layoutOf } from "../../store/managed/layout.js";
import { runningServer, stopServer } from "../../store/managed/server.js";
import { repotutor } from "../support/command.js";
import { testEnvironment } from "../support/database.js";
import { folderWith } from "../support/folder.js";

const home = join(folderWith(), "a home");
const db = (command, env = {}) => repotutor(["db", command, "--json"], { env: { REPOTUTOR_HOME: home, ...env } });
afterAll(() => stopServer(home));

test("missing Java gets the command that installs it", async () => {
  const { exitCode, stderr } = await db("start", { PATH: folderWith(), JAVA_HOME: "" });
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/^repotutor: The local Neo4j needs Java 17 or newer.*install (openjdk|--cask).*$/);
});

test("missing Maven gets the command that installs it", async () => {
  const onlyJava = folderWith();
  symlinkSync(execSync("command -v java", { encoding: "utf8" }).trim(), join(onlyJava, "java"));
  const { exitCode, stderr } = await db("start", { PATH: onlyJava });
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/repotutor: The local Neo4j needs Maven.*install maven/);
});

test("one server is shared, and outlives a stale lock, a kill and the loss of its port", async () => {
  const layout = layoutOf(home);
  symlinkSync(layoutOf(testEnvironment.REPOTUTOR_HOME).jars, layout.jars);
  mkdirSync(`${layout.root}.lock`);
  utimesSync(`${layout.root}.lock`, 0, 0);

  const [first, second] = (await Promise.all([db("start"), db("start")])).map(({ stdout }) => JSON.parse(stdout));
  expect(first).toMatchObject({ running: true, uri: expect.stringContaining("127.0.0.1") });
  expect(second).toEqual(first);
  expect(statSync(first.passwordFile).mode & 0o077).toBe(0);
  expect(readFileSync(first.passwordFile, "utf8")).toMatch(/^[0-9a-f]{32}$/);
  expect((await fetch(first.browserUrl)).status).toBe(200);

  const connection = connect({ REPOTUTOR_HOME: home }, () => undefined);
  await connection.database.write("CREATE (:Kept)");
  process.kill(first.pid, "SIGKILL");
  while (JSON.parse((await db("status")).stdout).running);
  const squatter = createServer((socket) => socket.destroy()).listen(Number(new URL(first.uri).port), "127.0.0.1");
  await once(squatter, "listening");
  try {
    expect(await connection.database.read("MATCH (kept:Kept) RETURN count(kept) AS kept")).toEqual([{ kept: 1 }]);
    expect(runningServer(home).uri).not.toBe(first.uri);
  } finally {
    squatter.close();
    await connection.close();
  }

  expect(JSON.parse((await db("stop")).stdout)).toEqual({ stopped: true });
  expect(JSON.parse((await db("status")).stdout)).toEqual({ running: false });
}, 240_000);
