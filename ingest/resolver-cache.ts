import type { Database } from "../store/database.js";
import { findRepository, unusableRepository } from "../store/graph/repositories.js";
import { loadCodebase } from "./codebase.js";
import type { Resolver } from "./resolve/resolver.js";

export type ResolverCache = (repository: string) => Promise<Resolver>;

const repositoriesKept = 4;

/** Keeps the resolvers of the repositories used last. A hit costs one read, to see that the revision still stands. */
export function resolverCache(database: Database): ResolverCache {
  const kept = new Map<string, { readonly revision: string; readonly resolver: Promise<Resolver> }>();

  async function load(name: string): Promise<Resolver> {
    try {
      return await (await loadCodebase(database, name)).resolver();
    } catch (error) {
      kept.delete(name);
      throw error;
    }
  }

  return async (name) => {
    const repository = await findRepository(database, name);
    const earlier = kept.get(name);
    kept.delete(name);
    if (!repository?.ready) throw await unusableRepository(database, name);
    const { revision } = repository;
    const entry = earlier?.revision === revision ? earlier : { revision, resolver: load(name) };
    kept.set(name, entry);
    for (const oldest of [...kept.keys()].slice(0, -repositoriesKept)) kept.delete(oldest);
    return entry.resolver;
  };
}
