import { testGuards } from "./guards.js";

testGuards(() => ({ backend: "bubblewrap" }));
