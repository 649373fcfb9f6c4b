import type { z } from "zod";
import { defined, UserError } from "../errors.js";
import { didYouMean } from "../suggest.js";

/**
 * Validates layers of settings, each later one overriding the earlier: the config file's, then a flag's or a caller's.
 * Objects merge by key, lists are replaced, and null or undefined leaves the earlier value.
 */
export function parseSettings<Schema extends z.ZodType>(schema: Schema, ...layers: unknown[]): z.output<Schema> {
  const parsed = schema.safeParse(layers.reduce(overlay, {}));
  if (parsed.success) return parsed.data;
  const issue = defined(parsed.error.issues[0]);
  const field = issue.path.map(String);
  if (issue.code !== "unrecognized_keys") {
    throw new UserError("INVALID_INPUT", `${field.join(".") || "Settings"}: ${issue.message}.`, field);
  }
  const name = defined(issue.keys[0]);
  const hint = didYouMean(name, namesAt(schema, field));
  throw new UserError("INVALID_INPUT", `Unknown setting "${[...field, name].join(".")}".${hint}`, [...field, name]);
}

function overlay(base: unknown, over: unknown): unknown {
  if (!isRecord(over)) return over ?? base;
  const merged = new Map(isRecord(base) ? Object.entries(base) : []);
  for (const [name, value] of Object.entries(over)) {
    if (value != null) merged.set(name, overlay(merged.get(name), value));
  }
  return Object.fromEntries(merged);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

interface Definition {
  readonly innerType?: z.ZodType;
  readonly valueType?: z.ZodType;
  readonly shape?: Record<string, z.ZodType>;
}

/** The names that the object at this path accepts. */
function namesAt(schema: z.ZodType | undefined, path: readonly string[]): string[] {
  if (!schema) return [];
  const { innerType, valueType, shape = {} } = schema.def as Definition;
  if (innerType) return namesAt(innerType, path);
  const [first, ...rest] = path;
  return first === undefined ? Object.keys(shape) : namesAt(valueType ?? shape[first], rest);
}
