import type { Meaning } from "../../facts.js";

/** Java keeps methods, types and variables apart. A name with no meaning is a variable, or else a type or a package. */
export const METHOD: Meaning = "value";
export const ARRAY = "[]";

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

export const objectMethods = words("clone equals finalize getClass hashCode notify notifyAll toString wait");
export const enumMethods = words("compareTo describeConstable getDeclaringClass name ordinal");

const javaLang = words(`Appendable AutoCloseable Boolean Byte CharSequence Character Class ClassLoader ClassValue
  Cloneable Comparable Deprecated Double Enum Float FunctionalInterface InheritableThreadLocal Integer Long Math Module
  ModuleLayer Number Object Override Package Process ProcessBuilder ProcessHandle Readable Record Runnable Runtime
  RuntimePermission SafeVarargs ScopedValue SecurityManager Short StackTraceElement StackWalker StrictMath String
  StringBuffer StringBuilder SuppressWarnings System Thread ThreadDeath ThreadGroup Throwable Void`);

export function needsNoImport(name: string): boolean {
  return javaLang.has(name) || /(?:Exception|Error)$/.test(name);
}

export function lastPart(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf(".") + 1);
}
