import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { messageOf, UserError } from "../../model/errors.js";

export interface FileRecord {
  /** For a message: `general.jsonl, line 7`. */
  readonly where: string;
  readonly value: unknown;
}

/** The records of a JSONL or Parquet file, read only as far as they are asked for. */
export async function* readRecords(path: string): AsyncGenerator<FileRecord> {
  try {
    yield* /\.parquet$/i.test(path) ? parquetRecords(path) : jsonlRecords(path);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError("INVALID_INPUT", `Cannot read ${path}: ${messageOf(error)}.`, ["general"]);
  }
}

async function* jsonlRecords(path: string): AsyncGenerator<FileRecord> {
  const decoder = new TextDecoderStream("utf-8", { fatal: true });
  const input = Readable.fromWeb(Readable.toWeb(createReadStream(path)).pipeThrough(decoder));
  try {
    let number = 0;
    for await (const line of createInterface({ input, crlfDelay: Infinity })) {
      const where = `${path}, line ${++number}`;
      const json = line.trim();
      if (json !== "") yield { where, value: parseLine(json, where) };
    }
  } finally {
    input.destroy();
  }
}

function parseLine(json: string, where: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    const wanted = "Give a .parquet file, or UTF-8 text with one JSON object on each line.";
    throw new UserError("INVALID_INPUT", `${where} is not JSON. ${wanted}`, ["general"]);
  }
}

async function* parquetRecords(path: string): AsyncGenerator<FileRecord> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    for (const value of await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd })) {
      yield { where: `${path}, row ${++rowStart}`, value };
    }
  }
}
