import type { Command } from "commander";
import { defineDb } from "./db.js";
import { defineDelete } from "./delete.js";
import { defineEdges } from "./edges.js";
import { defineIngest } from "./ingest.js";
import { defineList } from "./list.js";
import { definePrompts } from "./prompts.js";
import { defineServe } from "./serve.js";

/** In the order that `--help` lists them. */
export const commands: readonly ((program: Command) => void)[] = [
  defineIngest,
  defineList,
  defineDelete,
  defineEdges,
  definePrompts,
  defineServe,
  defineDb,
];
