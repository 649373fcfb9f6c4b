import { appendFileSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileWriter, ParquetWriter } from "hyparquet-writer";
import type { ExportSettings } from "../../model/settings/export.js";
import { sizedBatcher } from "../../model/sized-batches.js";
import { type Columns, parquetSchema } from "./columns.js";

/** Streams the rows of one split to disk. */
export interface ShardWriter {
  add(row: object): void;
  /** Gives the paths of its files. */
  finish(): string[];
}

interface Entry {
  readonly row: object;
  readonly json: string;
}

interface FileWriter {
  write(entries: Entry[]): void;
  finish?(): void;
}

/** Rows wait in memory until there are this many bytes of them. In Parquet, they are a row group. */
const BATCH_BYTES = 4_000_000;

const formats = { jsonl: jsonlWriter, parquet: parquetWriter };

/** Writes `STEM.jsonl` or, if the rows outgrow one file, `STEM-00000-of-00002.jsonl` and so on. */
export function shardWriter(
  root: string,
  stem: string,
  columns: Columns,
  { format, shardMegabytes }: Pick<ExportSettings, "format" | "shardMegabytes">,
): ShardWriter {
  const unfinished = (shard: number): string => join(root, `${stem}.${shard}`);
  mkdirSync(dirname(join(root, stem)), { recursive: true });
  let file = formats[format](unfinished(0), columns);
  let shards = 1;
  let filled = 0;
  const batcher = sizedBatcher<Entry>(BATCH_BYTES, (entries) => file.write(entries));
  function closeShard(): void {
    batcher.flush();
    file.finish?.();
  }

  return {
    add(row) {
      const json = JSON.stringify(row);
      const bytes = Buffer.byteLength(json) + 1;
      if (filled > 0 && filled + bytes > shardMegabytes * 1e6) {
        closeShard();
        file = formats[format](unfinished(shards++), columns);
        filled = 0;
      }
      filled += bytes;
      batcher.add({ row, json }, bytes);
    },
    finish() {
      closeShard();
      const padded = (number: number): string => String(number).padStart(5, "0");
      return Array.from({ length: shards }, (_, shard) => {
        const path = `${stem}${shards === 1 ? "" : `-${padded(shard)}-of-${padded(shards)}`}.${format}`;
        renameSync(unfinished(shard), join(root, path));
        return path;
      });
    },
  };
}

function jsonlWriter(path: string): FileWriter {
  // JSON allows some characters that Python's `splitlines` takes for line ends.
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const lineOf = ({ json }: Entry): string => `${json.replace(/[\u0085\u2028\u2029]/g, escaped)}\n`;
  return { write: (entries) => appendFileSync(path, entries.map(lineOf).join("")) };
}

function parquetWriter(path: string, columns: Columns): FileWriter {
  const parquet = new ParquetWriter({ writer: fileWriter(path), schema: parquetSchema(columns), statistics: false });
  return {
    write(entries) {
      const columnData = Object.keys(columns).map((name) => ({
        name,
        data: entries.map(({ row }): unknown => Reflect.get(row, name)),
      }));
      // Writing to a file is synchronous.
      void parquet.write({ columnData, rowGroupSize: entries.length });
    },
    finish: () => void parquet.finish(),
  };
}
