import { compareText, unique } from "../../model/collections.js";
import { type Named, nameMatch, wordsOf } from "../../model/name-match.js";
import type { Database } from "../database.js";

export interface SymbolMatch {
  readonly id: string;
  readonly score: number;
}

interface Candidate extends Named {
  readonly id: string;
  readonly key: string;
  readonly users: number;
}

const spareCandidates = 1_000;

/** Cypher finds the symbols that hold every word and keeps the likeliest. Words are then weighed here. */
export async function searchSymbols(
  database: Database,
  repository: string,
  text: string,
  limit: number,
): Promise<SymbolMatch[]> {
  const words = unique(wordsOf(text));
  // Text without letters can still name an operator.
  const terms = words.length > 0 ? words : [text.trim()].filter(Boolean);
  if (terms.length === 0) return [];
  const candidates = await database.read<Candidate>(
    `MATCH (symbol:Repotutor:Symbol {repository: $repository}) USING INDEX symbol:Repotutor(repository)
     WITH symbol, toLower(symbol.qualifiedName + ' ' + coalesce(symbol.publicName, '')) AS names
     WHERE all(term IN $terms WHERE names CONTAINS term OR replace(names, '_', '') CONTAINS term)
     WITH symbol, replace(toLower(symbol.name), '_', '') AS name
     ORDER BY size([term IN $terms WHERE name CONTAINS term]) DESC, size(name), symbol.isPublic DESC, symbol.id
     LIMIT $count
     RETURN symbol.id AS id, symbol.key AS key, symbol.name AS name, symbol.qualifiedName AS qualifiedName,
       symbol.publicName AS publicName, COUNT { (symbol)<-[:CALLS|USES|INHERITS]-() } AS users`,
    { repository, terms, count: BigInt(limit + spareCandidates) },
  );
  return candidates
    .map((candidate) => ({ ...candidate, score: 0.85 * nameMatch(text, candidate) + 0.15 * standing(candidate) }))
    .sort((a, b) => b.score - a.score || compareText(a.key, b.key))
    .slice(0, limit);
}

function standing({ publicName, users }: Candidate): number {
  return ((publicName === null ? 0 : 1) + users / (users + 10)) / 2;
}
