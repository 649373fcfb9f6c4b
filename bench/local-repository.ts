import { extractFacts } from "../ingest/extract.js";
import { packFacts } from "../ingest/packing/pack.js";
import { unpackFacts } from "../ingest/packing/unpack.js";
import type { ResolverInput } from "../ingest/resolve/input.js";
import { isCode, resolverInput } from "../ingest/resolver-input.js";
import { listFiles } from "../ingest/sources/list.js";
import { readSourceFile } from "../ingest/sources/read.js";
import { ingestSettings } from "../model/settings/ingest.js";

/** Reads and parses a folder as an ingest does, but in this thread and with no database. */
export async function readRepository(root: string): Promise<ResolverInput[]> {
  const { files } = await listFiles(root, ingestSettings.parse({}), new AbortController().signal);
  const inputs: ResolverInput[] = [];
  for (const listed of files) {
    const { file } = readSourceFile(root, listed);
    if (file === undefined) continue;
    inputs.push(resolverInput(file, isCode(file) ? unpackFacts(packFacts(await extractFacts(file))) : undefined));
  }
  return inputs;
}

/** Runs some work, and also gives the CPU seconds that the process spent on it. */
export async function withCpuTime<T>(work: () => Promise<T>): Promise<[T, number]> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}
