import type { Failure, FailureCause, Outcome } from "./types.js";

export function done<Value>(value: Value): Outcome<Value> {
  return { kind: "done", value };
}

export function failure(cause: FailureCause, detail: string): Failure {
  return { kind: "failed", cause, detail };
}
