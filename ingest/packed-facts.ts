import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import type { FileFacts } from "./facts.js";

// As JSON, facts are four times the size of their source. The lightest compression takes that back, and costs less
// than moving and storing the difference. Base64, since the driver sends bytes far more slowly than a string.
const params = { [constants.BROTLI_PARAM_QUALITY]: 1 };

/** The form in which facts are stored, and passed between threads. */
export function packFacts(facts: FileFacts): string {
  return brotliCompressSync(JSON.stringify(facts), { params }).toString("base64");
}

export function unpackFacts(packed: string): FileFacts {
  return JSON.parse(brotliDecompressSync(Buffer.from(packed, "base64")).toString()) as FileFacts;
}
