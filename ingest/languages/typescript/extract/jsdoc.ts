import { OPAQUE } from "../../../facts.js";
import type { ExpressionId } from "../../../facts.js";
import type { Place, Reader } from "./reader.js";

const TYPED_TAG = /@(\w+)\s+\{([^{}\n]+)\}[ \t]*\[?([\w$.]*)/g;
const CONTAINER = /^(Array|Promise|Set)\.?<(.+)>$|^(.+)\[\]$/;

/** The type that a comment gives in `@param {Shape} name`, `@returns {Shape[]}` or `@type {?Shape}`. */
export function documentedType(
  reader: Reader,
  comment: string | undefined,
  tag: "param" | "returns" | "type",
  place: Place,
  name?: string,
): ExpressionId {
  for (const [, found = "", type = "", subject] of comment?.matchAll(TYPED_TAG) ?? []) {
    const isTag = tag === "returns" ? found.startsWith("return") : found === tag;
    if (isTag && (name === undefined || name === subject)) return parseType(reader, type, place);
  }
  return OPAQUE;
}

function parseType(reader: Reader, written: string, place: Place): ExpressionId {
  const text = written.replace(/^[\s?!]+|[\s?!=]+$/g, "");
  if (text.includes("|") && !/[<(]/.test(text)) {
    return reader.union(text.split("|").map((option) => parseType(reader, option, place)));
  }
  if (/^(null|undefined|void)$/.test(text)) return reader.builtin("undefined");
  if (text === "this") return reader.typeOf(place.frame.receiver.value);
  const [, container = "Array", argument, item = argument] = CONTAINER.exec(text) ?? [];
  if (item !== undefined) return reader.builtin(container, [parseType(reader, item, place)]);
  if (!/^[\w$.]+$/.test(text) || /^(any|object|function)$/i.test(text)) return OPAQUE;
  const [first = "", ...rest] = text.split(".");
  return rest.reduce((object, part) => reader.member(object, part), reader.name(first, place.scope));
}
