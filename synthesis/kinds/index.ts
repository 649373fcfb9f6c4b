import type { Kind } from "../kind.js";

/** In the order that they are made. */
export const kinds: readonly Kind[] = [];
