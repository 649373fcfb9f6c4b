/**
 * Rows travel to Neo4j as one list for each property, which it takes in about half the time of a list of maps.
 * A list of text goes as one string, since the driver spends longer on each string than on a kilobyte of one.
 */
import type { Columns, Properties, PropertyType } from "./rows.js";

/** No stored file holds a NUL. Should an extractor ever make one, it must not shift the rest of its column. */
export function joinTexts(texts: readonly unknown[]): string {
  return texts.map((text) => (typeof text === "string" ? text.replaceAll("\0", "\uFFFD") : "")).join("\0");
}

export function splitTexts(expression: string): string {
  return String.raw`split(${expression}, '\u0000')`;
}

/** The parameter that holds these rows. */
export function table(rows: readonly { properties: Properties }[], columns: Columns): Record<string, unknown> {
  const values = Object.entries(columns).map(([name, type]): [string, unknown] => {
    const column = rows.map((row) => row.properties[name] ?? null);
    return [name, type === "text" ? joinTexts(column) : column];
  });
  return { ...Object.fromEntries(values), last: BigInt(rows.length - 1) };
}

/** Cypher that binds a list for each column of the table in `parameter`, and gives a row for each index `i`. */
export function eachRow(parameter: string, columns: Columns): string {
  const lists = Object.entries(columns).map(([name, type]) => {
    const column = `${parameter}.${name}`;
    return `, ${type === "text" ? splitTexts(column) : column} AS ${name}`;
  });
  return `WITH ${parameter}.last AS last${lists.join("")} UNWIND range(0, last) AS i`;
}

// The driver sends every number as a float.
const cells: Record<PropertyType, (cell: string) => string> = {
  plain: (cell) => cell,
  text: (cell) => `nullIf(${cell}, '')`,
  integer: (cell) => `toInteger(${cell})`,
  integers: (cell) => `toIntegerList(${cell})`,
};

/** The entries of a Cypher map that holds row `i`, after `eachRow`. */
export function rowEntries(columns: Columns): string {
  return Object.entries(columns)
    .map(([name, type]) => `${name}: ${cells[type](`${name}[i]`)}`)
    .join(", ");
}
