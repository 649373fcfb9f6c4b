// The server of bench/teacher.ts, in a process of its own. It answers every prompt of `compositional` after a fixed
// delay, well enough to pass the filters, and tells its parent how busy it was.
import { setTimeout } from "node:timers/promises";
import { digest } from "../model/hash.js";
import { serveChat } from "./chat-server.js";

export interface Load {
  readonly requests: number;
  readonly promptBytes: number;
  /** From the first request to the last reply. */
  readonly seconds: number;
  /** The time that requests were held, added up. */
  readonly busySeconds: number;
}

/** As Python and TypeScript write it. */
const importedName = /, reached with: (.*import (?:type )?(?:\{ )?(\w+).*?)(?: \(outline\))?$/gm;

const delayMs = Number(process.argv[2]);
const load = { requests: 0, promptBytes: 0, seconds: 0, busySeconds: 0 };
let startedAt: number | undefined;

const server = await serveChat(async (prompt) => {
  const arrivedAt = performance.now();
  startedAt ??= arrivedAt;
  const [reply] = await Promise.all([replyTo(prompt), setTimeout(delayMs)]);
  load.requests++;
  load.promptBytes += prompt.length;
  load.busySeconds += (performance.now() - arrivedAt) / 1000;
  load.seconds = (performance.now() - startedAt) / 1000;
  return reply;
});
process.send?.(server.baseUrl);
process.on("message", () => process.send?.(load));
process.on("disconnect", () => server.close());

async function replyTo(prompt: string): Promise<string> {
  if (prompt.includes("<verdict>")) return "It meets every point. <verdict>pass</verdict>";
  // About as long as a real model's prose, and like no other reply's.
  const id = digest(prompt);
  const prose = Array.from({ length: 24 }, (_, index) => digest(id, index).replace(/.{5}/g, "$& ")).join(" ");
  const imports = new Map(Array.from(prompt.matchAll(importedName), ([, line, name]) => [name, line]));
  const uses = Array.from(imports.keys(), (name) => `[${name}, [${name}], "${id}"];`);
  const answer = ["```", ...imports.values(), ...uses, "```"].join("\n");
  if (prompt.includes("<reasoning>")) return `<reasoning>${prose}</reasoning>\n${answer}`;
  const apis = prompt.match(/^- the .*`$/gm) ?? [];
  const points = apis.map((api) => `<point>${api.slice(2)}: uses it.</point>`);
  return `<task>Use these at ___1___:\n${apis.join("\n")}\n${prose}</task><reference>${answer}</reference>${points.join("")}`;
}
