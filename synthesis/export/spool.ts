import { closeSync, openSync, readSync, writeFileSync } from "node:fs";
import { sizedBatcher } from "../../model/sized-batches.js";
import type { RowBody } from "../rows.js";

export interface Place {
  readonly offset: number;
  readonly bytes: number;
}

const BATCH_BYTES = 4_000_000;

/** Holds rows on disk, so that a mix of any size can be shuffled with only their places in memory. */
export class Spool {
  private readonly file: number;
  private readonly unwritten = sizedBatcher<string>(BATCH_BYTES, (texts) => writeFileSync(this.file, texts.join("")));
  private size = 0;

  constructor(path: string) {
    this.file = openSync(path, "a+");
  }

  put(body: RowBody): Place {
    const json = JSON.stringify(body);
    const place = { offset: this.size, bytes: Buffer.byteLength(json) };
    this.size += place.bytes;
    this.unwritten.add(json, place.bytes);
    return place;
  }

  get({ offset, bytes }: Place): RowBody {
    this.unwritten.flush();
    const buffer = Buffer.allocUnsafe(bytes);
    readSync(this.file, buffer, 0, bytes, offset);
    return JSON.parse(buffer.toString()) as RowBody;
  }

  close(): void {
    closeSync(this.file);
  }
}
