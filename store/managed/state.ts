import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import type { Layout } from "./layout.js";

export interface Ports {
  readonly boltPort: number;
  readonly httpPort: number;
}

/** The last server that was launched. It may have died since. */
export interface ServerState extends Ports {
  readonly pid: number;
  readonly ready: boolean;
}

export function readState(layout: Layout): ServerState | undefined {
  return existsSync(layout.stateFile) ? (JSON.parse(readFileSync(layout.stateFile, "utf8")) as ServerState) : undefined;
}

export function writeState(layout: Layout, state: ServerState): void {
  const draft = `${layout.stateFile}.${process.pid}`;
  writeFileSync(draft, JSON.stringify(state), { flush: true });
  renameSync(draft, layout.stateFile);
}

export function homeArgument(layout: Layout): string {
  return `--home-dir=${layout.root}`;
}

/** Process ids are reused, so a live process is ours only if its command line names our folder. */
export function isRunning(layout: Layout, { pid }: ServerState): boolean {
  return commandLine(pid).includes(homeArgument(layout));
}

function commandLine(pid: number): string {
  if (process.platform !== "linux") return String(spawnSync("ps", ["-ww", "-o", "args=", "-p", String(pid)]).stdout);
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8");
  } catch {
    return "";
  }
}
