import { calls } from "./calls.js";
import { contains } from "./contains.js";
import { imports } from "./imports.js";
import { inherits } from "./inherits.js";
import { overrides } from "./overrides.js";
import type { Relation } from "./relation.js";
import { uses } from "./uses.js";

export const relations: readonly Relation[] = [calls, contains, imports, inherits, uses, overrides];
