import { unique } from "../../../../model/collections.js";
import type { DefinitionId, ExpressionId } from "../../../facts.js";

/** The definitions of one name that reach a point. Every read that they reach shares one expression. */
export interface Binding {
  readonly definitions: readonly DefinitionId[];
  read?: ExpressionId;
}

export type Bindings = Map<string, Binding>;

/** Follows which definitions reach each statement of one scope, through its branches and loops. */
export class Flow {
  bindings: Bindings = new Map();
  private isReachable = true;
  private loopExits: Bindings[] | undefined;

  /** Runs a path that may not be taken. Gives the bindings at its end, unless control never gets there. */
  branch(run: () => void, from: Bindings = this.bindings): Bindings | undefined {
    const { bindings, isReachable } = this;
    this.bindings = new Map(from);
    this.isReachable = true;
    run();
    const end = this.isReachable ? this.bindings : undefined;
    this.bindings = bindings;
    this.isReachable = isReachable;
    return end;
  }

  /** Goes on from wherever the paths ended. */
  join(ends: readonly (Bindings | undefined)[]): void {
    const live = ends.filter((end) => end !== undefined);
    if (live.length === 0) this.isReachable = false;
    else this.bindings = joined(live);
  }

  /** Runs a loop's body. Reads inside it get expressions of their own, since a later pass may rebind their names. */
  loop(run: () => void): void {
    const outerExits = this.loopExits;
    const exits: Bindings[] = (this.loopExits = []);
    const entry = new Map<string, Binding>();
    for (const [name, { definitions }] of this.bindings) entry.set(name, { definitions });
    const end = this.branch(run, entry);
    this.loopExits = outerExits;
    this.join([this.bindings, end, ...exits]);
  }

  /** `return` and `raise`. */
  leave(): void {
    this.isReachable = false;
  }

  /** `break` and `continue`. */
  leaveLoop(): void {
    this.loopExits?.push(this.bindings);
    this.leave();
  }
}

export function joined([first, ...others]: readonly Bindings[]): Bindings {
  const result: Bindings = new Map(first);
  for (const other of others) {
    for (const [name, binding] of other) {
      const earlier = result.get(name);
      if (earlier === undefined) result.set(name, binding);
      else if (earlier.definitions !== binding.definitions) {
        result.set(name, { definitions: unique([...earlier.definitions, ...binding.definitions]) });
      }
    }
  }
  return result;
}
