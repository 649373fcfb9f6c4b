import type { Failure, Need, Outcome } from "./types.js";

const longestOutput = 3000;

/** In order: a database that cannot be reached also fails as the network does. */
const signs: readonly (readonly [Need, RegExp])[] = [
  ["gpu", /no CUDA(?:-capable)? (?:device|GPUs)|CUDA driver|NVIDIA driver|not compiled with CUDA|libcuda\.so/i],
  [
    "database",
    /(?:could not|can't|cannot|unable to|failed to) connect to[^\n]*(?:database|postgres|mysql|redis|mongo|sql)|connection to server (?:at|on)|ServerSelectionTimeoutError|(?:ECONNREFUSED|connecting to)[^\n]*:(?:5432|3306|6379|27017|7687)\b/i,
  ],
  [
    "network",
    /Network is unreachable|Connection refused|name resolution|Name or service not known|Could not resolve host|ENETUNREACH|ECONNREFUSED|ENOTFOUND|EAI_AGAIN|fetch failed/,
  ],
  ["environment", /Read-only file system|\bEROFS\b|ImproperlyConfigured/],
];

/** Tells a failure that is the code's own from one that comes of the sandbox. */
export function diagnose(fault: Failure["fault"], fullOutput: string, dependency?: string): Outcome {
  const output = shortened(fullOutput);
  const compiled = fault !== "compile";
  if (dependency !== undefined) return { kind: "unrunnable", needs: "dependency", dependency, compiled, output };
  const needs = compiled ? signs.find(([, sign]) => sign.test(fullOutput))?.[0] : undefined;
  return needs ? { kind: "unrunnable", needs, compiled, output } : { kind: "failed", fault, output };
}

export function skipped(reason: string): Outcome {
  return { kind: "unrunnable", needs: "environment", compiled: true, output: shortened(reason) };
}

/** What differs from run to run is left out, since the text is stored, and goes into requests that are cached. */
function shortened(output: string): string {
  const text = output
    .replace(/\b0x[\da-f]{6,}\b/g, "0x…")
    .replace(/ \(\d+ ms(?: total)?\)/g, "")
    .trim();
  const half = longestOutput / 2;
  return text.length > longestOutput ? `${text.slice(0, half)}\n…\n${text.slice(-half)}` : text;
}
