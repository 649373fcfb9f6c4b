import type { Kind } from "../kind.js";
import { architecture } from "./architecture/index.js";
import { cpt } from "./cpt/index.js";
import { singleHop } from "./single-hop/index.js";

/** In the order that they are made. */
export const kinds: readonly Kind[] = [cpt, singleHop, architecture];
