import type { SourceFile } from "../model/graph.js";
import { extractFacts } from "./extract.js";

export type ParseInput = Pick<SourceFile, "path" | "language" | "text">;

/** Gives each file's facts as JSON, which is both what is stored and the cheapest form to pass between threads. */
export default async function parseBatch(files: readonly ParseInput[]): Promise<string[]> {
  const facts = [];
  for (const file of files) facts.push(JSON.stringify(await extractFacts(file)));
  return facts;
}
