import { rmSync } from "node:fs";
import { join } from "node:path";
import { stopServer } from "../../dist/store/managed/server.js";

export default async function teardown() {
  await stopServer(join(process.env.REPOTUTOR_TEST_SCRATCH, "home"));
  rmSync(process.env.REPOTUTOR_TEST_SCRATCH, { recursive: true, force: true });
}
