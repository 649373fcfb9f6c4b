import { InvalidArgumentError } from "commander";

/** Parses a numeric flag. Its range is for the settings to judge. */
export function numberOption(text: string): number {
  const value = Number(text.replaceAll("_", ""));
  if (text.trim() === "" || !Number.isFinite(value)) throw new InvalidArgumentError("Expected a number.");
  return value;
}

/** Parses a flag that may be repeated. */
export function repeatedOption(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** Parses a flag that may be repeated, or hold several values with commas between them. */
export function listOption(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(",").map((value) => value.trim())].filter(Boolean);
}
