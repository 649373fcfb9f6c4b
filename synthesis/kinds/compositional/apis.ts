import type { Codebase } from "../../../ingest/codebase.js";
import { memoize } from "../../../ingest/resolve/memoize.js";
import { type PublicApi, publicApis } from "../../coverage.js";
import { fileOf } from "../naming.js";

const apisByKey = memoize((codebase: Codebase): ReadonlyMap<string, PublicApi> => {
  const apis = publicApis(codebase);
  const byName = new Map(apis.map((api) => [`${api.kind} ${api.publicName}`, api]));
  const copies = codebase.symbols.flatMap((symbol) => {
    const original = fileOf(codebase, symbol).role === "generated" && byName.get(`${symbol.kind} ${symbol.publicName}`);
    return original ? [[symbol.key, original] as const] : [];
  });
  return new Map([...copies, ...apis.map((api) => [api.key, api] as const)]);
});

/** The public API with this key. Code that uses a library's generated single-file copy uses the original. */
export function apiAt(codebase: Codebase, key: string): PublicApi | undefined {
  return apisByKey(codebase).get(key);
}
