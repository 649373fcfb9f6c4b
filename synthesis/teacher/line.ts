/** A request that finishes a sample goes before one that starts another, so that a stop leaves little half made. */
export type Stage = "starting" | "finishing";

export function joinLine<Entry extends { readonly stage: Stage }>(line: Entry[], entry: Entry): void {
  const place =
    entry.stage === "finishing" ? line.findLastIndex(({ stage }) => stage === "finishing") + 1 : line.length;
  line.splice(place, 0, entry);
}
