import type { Kind } from "../kind.js";
import { architecture } from "./architecture/index.js";
import { compositional } from "./compositional/index.js";
import { contrast } from "./contrast/index.js";
import { cpt } from "./cpt/index.js";
import { locate } from "./locate.js";
import { singleHop } from "./single-hop/index.js";
import { utilization } from "./utilization/index.js";

/** In the order that they are made, so that a token budget goes to the most valuable first. */
export const kinds: readonly Kind[] = [cpt, compositional, utilization, locate, singleHop, architecture, contrast];
