import type { Command } from "commander";
import { defineDb } from "./db.js";

/** In the order that `--help` lists them. */
export const commands: readonly ((program: Command) => void)[] = [defineDb];
