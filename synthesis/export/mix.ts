import { groupBy, sum } from "../../model/collections.js";
import { UserError } from "../../model/errors.js";
import type { ExportSettings } from "../../model/settings/export.js";

export interface Candidate {
  readonly origin: string;
  readonly tokens: number;
  readonly writesCode: boolean;
}

/** Shares that are meant to add up to 1 may miss it by this much. */
const ROUNDING = 1e-9;

export function tokensOf(rows: readonly Pick<Candidate, "tokens">[]): number {
  return sum(rows, ({ tokens }) => tokens);
}

/**
 * The largest mix that has these shares of tokens and repeats no row. Origins that have no share divide the rest by
 * their size; if there are none, the shares are weights. Earlier rows are taken first.
 */
export function withShares<Row extends Candidate>(rows: readonly Row[], shares: ExportSettings["shares"]): Row[] {
  const groups = groupBy(rows, ({ origin }) => (shares[origin] === undefined ? undefined : origin));
  const rest = 1 - sum(groups.keys(), (origin) => (origin === undefined ? 0 : (shares[origin] ?? 0)));
  if (rest < -ROUNDING) {
    const names = [...groups.keys()].filter(Boolean).join(", ");
    throw new UserError("INVALID_INPUT", `The shares of ${names} add up to more than 1.`, ["shares"]);
  }
  const weighted = Array.from(groups, ([origin, members]) => {
    return { members, share: origin === undefined ? rest : (shares[origin] ?? 0) };
  }).filter(({ share }) => share > ROUNDING);
  const size = Math.min(...weighted.map(({ members, share }) => tokensOf(members) / share));
  const taken = new Set(weighted.flatMap(({ members, share }) => firstWithin(members, size * share)));
  return rows.filter((row) => taken.has(row));
}

/** Every row that writes code, and as many others as leave those at least this share of the tokens. */
export function withCodeShare<Row extends Candidate>(rows: readonly Row[], share: number): readonly Row[] {
  if (share === 0) return rows;
  const room = tokensOf(rows.filter(({ writesCode }) => writesCode)) * (1 / share - 1);
  const others = rows.filter(({ writesCode }) => !writesCode);
  const taken = new Set(firstWithin(others, room));
  return rows.filter((row) => row.writesCode || taken.has(row));
}

/** Stops at the first row that does not fit, since looking further would favour short rows. */
function firstWithin<Row extends Candidate>(rows: readonly Row[], quota: number): readonly Row[] {
  let room = quota * (1 + ROUNDING);
  const end = rows.findIndex(({ tokens }) => (room -= tokens) < 0);
  return end === -1 ? rows : rows.slice(0, end);
}
