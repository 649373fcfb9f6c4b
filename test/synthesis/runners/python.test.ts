import { rmSync } from "node:fs";
import { beforeAll, expect, test } from "@jest/globals";
import { useDatabase } from "../../support/database.js";
import { writeFiles } from "../../support/folder.js";
import { ingested } from "../../support/ingested.js";
import { runnerFor, tally } from "../../support/runners.js";

const { database } = useDatabase();
const solution = "from tally import Counter\ndef total():\n    return Counter(2).add(3)";
const check = (body, parameters = "") => `def test_it(${parameters}):\n    ${body}`;
let runner;
const run = (trial) => runner.run({ language: "python", solution, beside: "tests/conftest.py", ...trial });

beforeAll(async () => {
  const files = {
    ...tally,
    ".gitignore": "local.txt\n",
    "local.txt": "ignored",
    ".env": "A=1",
    "private/plan.txt": "excluded",
    "data/settings.ini": 'DB_PASSWORD = "hunter2hunter2"\n',
  };
  runner = runnerFor(await ingested(database, files, { exclude: ["private"] }), {}, { timeoutSeconds: 4 });
});

test("each trial of a batch gets its own verdict, whatever the others do", async () => {
  const outcomes = await Promise.all(
    [
      check("import tally; tally.Counter.add = None"),
      check("assert total() == 5 and counter.total == 10", "counter"),
      check("assert total() == 6"),
      check("import os; os._exit(0)"),
      check("import time; time.sleep(60)"),
      check("import pytest; pytest.skip('not today')"),
      check("import absent_package"),
      check("import tally.invented"),
      check("raise OSError('Network is unreachable')"),
      "def test_it(:",
      "import unittest\nclass T(unittest.TestCase):\n    def test_it(self):\n        self.assertEqual(total(), 5)",
    ].map((tests) => run({ tests })),
  );
  expect(outcomes).toMatchObject([
    { kind: "passed" },
    { kind: "passed" },
    { kind: "failed", fault: "run", output: expect.stringContaining("assert 5 == 6") },
    { kind: "failed", fault: "run" },
    { kind: "failed", fault: "limit" },
    { kind: "unrunnable", needs: "environment" },
    { kind: "unrunnable", needs: "dependency", dependency: "absent_package" },
    { kind: "failed", fault: "run" },
    { kind: "unrunnable", needs: "network" },
    { kind: "failed", fault: "compile" },
    { kind: "passed" },
  ]);
});

test("plain assertions run as a program, which an early exit does not pass", async () => {
  expect(await run({ tests: "assert total() == 5" })).toEqual({ kind: "passed" });
  expect(await run({ solution: "raise SystemExit", tests: "assert False" })).toMatchObject({ kind: "failed" });
  expect(await run({ solution: "1 / 0", compileOnly: true })).toEqual({ kind: "compiled" });
});

test("the copy is read-only and redacted, and lacks excluded, ignored and credential files", async () => {
  const tests = `import os
assert not any(map(os.path.exists, ["/repo/local.txt", "/repo/.env", "/repo/private"]))
text = open("/repo/data/settings.ini").read()
assert "DB_PASSWORD" in text and "hunter2" not in text
assert not os.access("/repo/data", os.W_OK)`;
  expect(await run({ tests })).toEqual({ kind: "passed" });
});

test("nothing runs once the source has changed or gone", async () => {
  const codebase = await ingested(database, tally);
  writeFiles(codebase.repository.origin, { "tests/conftest.py": "" });
  expect(await runnerFor(codebase).unavailable("python")).toMatch(/tests\/conftest.py has changed.*Ingest/);
  rmSync(codebase.repository.origin, { recursive: true });
  expect(await runnerFor(codebase).run({ language: "python", solution })).toMatchObject({
    kind: "unrunnable",
    compiled: false,
    output: expect.stringContaining("is gone"),
  });
});
