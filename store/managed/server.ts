import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../model/errors.js";
import { type Layout, layoutOf } from "./layout.js";
import { isRunning, readState, type ServerState, writeState } from "./state.js";

export interface ManagedServer {
  readonly pid: number;
  readonly uri: string;
  readonly browserUrl: string;
  readonly username: string;
  readonly passwordFile: string;
}

const usualPorts = { boltPort: 7687, httpPort: 7474 };
const launchAttempts = 3;
const startLimitMs = 300_000;
const stopLimitMs = 60_000;

export function runningServer(home: string): ManagedServer | undefined {
  if (!existsSync(home)) return undefined;
  const layout = layoutOf(realpathSync(home));
  const state = readState(layout);
  return state?.ready && isRunning(layout, state) ? describe(layout, state) : undefined;
}

/** Gives the running server, after starting it if need be. Commands that start together get the same one. */
export async function ensureServer(home: string, notify: (message: string) => void): Promise<ManagedServer> {
  const running = runningServer(home);
  if (running) return running;
  const layout = prepareLayout(home);
  const { launch } = await import("./launch.js");
  return withLock(layout, async () => {
    for (let attempt = 1; ; attempt++) {
      let state = readState(layout);
      if (!state || !isRunning(layout, state)) {
        state = await launch(layout, state ?? usualPorts, notify);
        writeState(layout, state);
      }
      if (state.ready || (await hasStarted(layout, state))) {
        writeState(layout, { ...state, ready: true });
        return describe(layout, state);
      }
      // Another program can take a port between our look and the JVM's bind.
      const log = readFileSync(layout.logFile, "utf8");
      if (attempt === launchAttempts || !log.includes("already in use")) throw startFailure(layout, log);
    }
  });
}

/** Returns whether a server was running. */
export async function stopServer(home: string): Promise<boolean> {
  if (!existsSync(home)) return false;
  const layout = prepareLayout(home);
  return withLock(layout, async () => {
    const state = readState(layout);
    if (!state || !isRunning(layout, state)) return false;
    writeState(layout, { ...state, ready: false });
    process.kill(state.pid, "SIGTERM");
    const hasEnded = (): boolean => !isRunning(layout, state);
    if (!(await until(hasEnded, stopLimitMs))) process.kill(state.pid, "SIGKILL");
    return until(hasEnded, stopLimitMs);
  });
}

function prepareLayout(home: string): Layout {
  mkdirSync(layoutOf(home).root, { recursive: true, mode: 0o700 });
  return layoutOf(realpathSync(home));
}

async function withLock<Result>(layout: Layout, work: () => Promise<Result>): Promise<Result> {
  const { lock } = await import("proper-lockfile");
  const release = await lock(layout.root, {
    stale: 10_000,
    retries: { retries: 6000, factor: 1, minTimeout: 100 },
    // A long parse can stall the lock's renewal. Whoever takes it over finds our server in the state file.
    onCompromised: () => undefined,
  });
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}

async function hasStarted(layout: Layout, state: ServerState): Promise<boolean> {
  const isUp = (): boolean => /Started\.(?![^]*shutdown initiated)/.test(readFileSync(layout.logFile, "utf8"));
  await until(() => isUp() || !isRunning(layout, state), startLimitMs);
  return isUp() && isRunning(layout, state);
}

async function until(condition: () => boolean, limitMs: number): Promise<boolean> {
  const deadline = Date.now() + limitMs;
  while (!condition() && Date.now() < deadline) await sleep(50);
  return condition();
}

function startFailure(layout: Layout, log: string): UserError {
  const cause = [...log.matchAll(/(?:Caused by:|ERROR|Error:) +(.+)/g)].at(-1)?.[1] ?? "it gave no reason";
  return new UserError("UNAVAILABLE", `The local Neo4j did not start: ${cause} (see ${layout.logFile}).`);
}

function describe(layout: Layout, { pid, boltPort, httpPort }: ServerState): ManagedServer {
  return {
    pid,
    uri: `bolt://127.0.0.1:${boltPort}`,
    browserUrl: `http://127.0.0.1:${httpPort}/browser/?dbms=bolt://neo4j@127.0.0.1:${boltPort}`,
    username: "neo4j",
    passwordFile: layout.passwordFile,
  };
}
