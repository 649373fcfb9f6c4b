import { readFile } from "node:fs/promises";
import type { Driver } from "neo4j-driver";
import { messageOf, UserError } from "../model/errors.js";
import { type Database, interceptedDatabase } from "./database.js";
import type { Address } from "./driver.js";
import { homeFolder } from "./managed/layout.js";
import { ensureServer, type ManagedServer, runningServer } from "./managed/server.js";
import { migrate } from "./migrations.js";

/** Nothing is started or contacted until the first call, so that bad input fails first and fast. */
export interface Connection {
  readonly database: Database;
  /** The driver, for libraries that need it. It is another one after the managed server has been restarted. */
  open(): Promise<OpenConnection>;
  close(): Promise<void>;
}

export interface OpenConnection {
  readonly driver: Driver;
  readonly database: Database;
  readonly databaseName: string;
  /** The server's address, without credentials. */
  readonly uri: string;
  /** Absent when NEO4J_URI names the server. */
  readonly managed?: ManagedServer;
}

export function connect(environment: NodeJS.ProcessEnv, notify: (message: string) => void): Connection {
  let opening: Promise<OpenConnection> | undefined;

  const open = (): Promise<OpenConnection> =>
    (opening ??= openConnection(environment, notify).catch((error: unknown) => {
      opening = undefined;
      throw error;
    }));

  /** Forgets a managed server that has died, so that the next call starts it again. */
  const dropIfDead = async (attempt: Promise<OpenConnection>): Promise<boolean> => {
    const { managed, driver } = await attempt;
    if (!managed || runningServer(homeFolder(environment))?.pid === managed.pid) return false;
    if (opening === attempt) {
      opening = undefined;
      await driver.close();
    }
    return true;
  };

  return {
    database: interceptedDatabase(async (call) => {
      const attempt = open();
      const { database, uri } = await attempt;
      try {
        return await call(database);
      } catch (error) {
        if (error instanceof UserError || !(await dropIfDead(attempt))) throw explain(error, uri);
        return call((await open()).database);
      }
    }),
    async open() {
      if (opening) await dropIfDead(opening);
      return open();
    },
    async close() {
      await (await opening?.catch(() => undefined))?.driver.close();
    },
  };
}

async function openConnection(
  environment: NodeJS.ProcessEnv,
  notify: (message: string) => void,
): Promise<OpenConnection> {
  const [{ address, managed }, { createDriver, databaseOn }] = await Promise.all([
    findServer(environment, notify),
    import("./driver.js"),
  ]);
  const { databaseName, uri } = address;
  const driver = createDriver(address);
  try {
    // Unlike a query this is not retried, so a wrong address or password fails at once.
    await driver.getServerInfo({ database: databaseName });
    const database = databaseOn(driver, databaseName);
    await migrate(database);
    return { driver, database, databaseName, uri, managed };
  } catch (error) {
    await driver.close();
    throw explain(error, uri);
  }
}

async function findServer(
  environment: NodeJS.ProcessEnv,
  notify: (message: string) => void,
): Promise<{ address: Address; managed?: ManagedServer }> {
  const uri = environment.NEO4J_URI;
  if (!uri) {
    const managed = await ensureServer(homeFolder(environment), notify);
    const password = (await readFile(managed.passwordFile, "utf8")).trim();
    return { managed, address: { uri: managed.uri, username: managed.username, password, databaseName: "neo4j" } };
  }
  if (!/^(?:bolt|neo4j)(?:\+ssc|\+s)?:\/\/[^@\s]+$/.test(uri)) {
    throw new UserError(
      "INVALID_INPUT",
      "NEO4J_URI must look like bolt://host:7687 or neo4j+s://host. Credentials go in NEO4J_USERNAME and NEO4J_PASSWORD.",
    );
  }
  const username = environment.NEO4J_USERNAME || "neo4j";
  const databaseName = environment.NEO4J_DATABASE || "neo4j";
  return { address: { uri, username, password: environment.NEO4J_PASSWORD || undefined, databaseName } };
}

/** Turns the failures that lie with the server or its settings into one line, and leaves our own faults as they are. */
function explain(error: unknown, uri: string): unknown {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  const unavailable = (problem: string): UserError => new UserError("UNAVAILABLE", `Neo4j at ${uri} ${problem}`);
  if (/Security\.(?:Unauthorized|AuthenticationRateLimit)/.test(code)) {
    return unavailable("refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD.");
  }
  if (code.endsWith("DatabaseNotFound")) return unavailable("has no such database. Check NEO4J_DATABASE.");
  if (code === "ServiceUnavailable" || code === "SessionExpired") {
    return unavailable("cannot be reached. Check that it is running, and that NEO4J_URI is right.");
  }
  if (/^Neo\.(?:TransientError|DatabaseError|ClientError\.Security)/.test(code)) {
    return unavailable(`failed: ${messageOf(error).split("\n", 1)[0]}`);
  }
  return error;
}
