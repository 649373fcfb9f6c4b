import { realpathSync } from "node:fs";
import { afterAll } from "@jest/globals";
import { configFrom, toolchainOf } from "../../jobs/config.js";
import { openRunner } from "../../synthesis/runners/runner.js";
import { unsupervised } from "./database.js";

const open = [];
afterAll(() => Promise.all(open.map((runner) => runner.close())));

/** The system's Python and compiler, with this project's own Node.js and jest. */
export function toolchain(runners = {}, sandbox = {}) {
  const node = { node: process.execPath, nodeModules: realpathSync("node_modules") };
  return toolchainOf(configFrom({ sandbox, runners: { ...node, ...runners } }));
}

export function runnerFor(codebase, runners = {}, sandbox = {}) {
  const runner = openRunner({ codebase, toolchain: toolchain(runners, sandbox), signal: unsupervised.signal });
  open.push(runner);
  return runner;
}

export const tally = {
  "pyproject.toml": '[project]\nname = "tally"\n',
  "src/tally/__init__.py": `class Counter:
    """Counts upwards."""

    def __init__(self, start=0):
        self.total = start

    def add(self, amount):
        """Adds to the total."""
        if amount < 0:
            raise ValueError("negative amount")
        self.total += amount
        return self.total

    def peek(self):
        return None
`,
  "tests/conftest.py": `import pytest
from tally import Counter

@pytest.fixture
def counter():
    return Counter(10)
`,
};
