import { parse } from "jsonc-parser";

export type JsonObject = Readonly<Record<string, unknown>>;

/** Accepts comments and trailing commas, and gives whatever can be read of a broken file. */
export function parseObject(text: string): JsonObject {
  return asObject(parse(text));
}

export function asObject(value: unknown): JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};
}

/** A string, or the strings of a list. */
export function asStrings(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
