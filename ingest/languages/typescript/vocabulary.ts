/** What extraction and the look-up rules agree on. No identifier can spell the special names. */

/** The export that stands for the whole module: `module.exports = x`, `export = x`. */
export const WHOLE_MODULE = "export=";
/** The members that describe `x()`, `new x()` and `x[key]`. */
export const CALL_SIGNATURE = "()";
export const CONSTRUCT_SIGNATURE = "new()";
export const INDEX_SIGNATURE = "[]";
/** The prelude's member for what a loop over a container gives. */
export const ITERATED = "[iterated]";
/** The definition, in a function's body, of its declared `this` parameter. */
export const THIS_PARAMETER = "this";

/** The operations that extraction writes, each with what its operands are. */
export type Operator =
  | "await" // A value.
  | "promise" // The value that an async function returns.
  | "index" // A container; `text` is a constant key.
  | "iterate" // A container.
  | "bind" // The `f` of `f.bind(x)`, and the whole call.
  | "merge" // Values whose members are all present: `Object.assign(a, b)`.
  | "intersection" // Types.
  | "predicate" // The `T` of `x is T`; `text` is the parameter's position.
  | "guard" // A value, and the function that returned true for it.
  | "instanceOf" // A value, and the class that it was found to be an instance of.
  | "resultOf" // A function type.
  | "receiverOf" // A function type, whose `this` parameter is wanted.
  | "require" // A module, as CommonJS gives it.
  | "default" // A module, whose default export is wanted.
  | "ownExports"; // None: `exports` within its own file.
