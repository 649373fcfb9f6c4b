import { digest } from "../model/hash.js";

export function repositoryId(repository: string): string {
  return digest("repository", repository);
}

/** The id of a file, given its path, or of a symbol, given its key. */
export function nodeId(repository: string, key: string): string {
  return digest("node", repository, key);
}
