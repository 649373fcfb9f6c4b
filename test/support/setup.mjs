import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "../../dist/store/connection.js";

/** Starts one Neo4j for the whole run. Set REPOTUTOR_TEST_HOME to keep one running between runs. */
export default async function setup() {
  const scratch = (process.env.REPOTUTOR_TEST_SCRATCH = mkdtempSync(join(tmpdir(), "repotutor-test-")));
  process.env.REPOTUTOR_TEST_HOME ||= join(scratch, "home");
  const connection = connect({ REPOTUTOR_HOME: process.env.REPOTUTOR_TEST_HOME }, console.error);
  await connection.open();
  await connection.close();
}
