import { beforeAll, expect, test } from "@jest/globals";
import { synthesisSettings } from "../../../../model/settings/synthesis.js";
import { openContext } from "../../../../synthesis/context.js";
import { isUnrelated } from "../../../../synthesis/kinds/single-hop/negatives.js";
import { relations } from "../../../../synthesis/kinds/single-hop/relations/index.js";
import { surveyOf } from "../../../../synthesis/kinds/single-hop/survey.js";
import { unsupervised, useDatabase } from "../../../support/database.js";
import { ingested } from "../../../support/ingested.js";

const files = {
  "lib/__init__.py": "",
  "lib/core.py": `
class Base:
    def __init__(self): ...
    def run(self): ...
class Child(Base):
    def run(self): ...
    @classmethod
    def make(cls): return cls()
class Grandchild(Child): ...
class Other:
    def run(self): ...
def helper(): ...
def spare(): ...
`,
  "lib/front.py": "from .core import helper\n",
  "lib/alone.py": "def lonely(): ...\n",
  "lib/use.py": `
from .front import helper as assist
from .core import Base, Child
import lib.core
def unresolved(thing): thing.spare()
def through_base(base: Base): base.run()
def nested():
    def inner(): assist()
    return inner
def aliased(): assist()
def builds(): return Child()
def by_table(): late()
late = pick(lib.core.spare)
class Mystery(make_base()): ...
`,
  "log.h": "void write_line();\nvoid flush_lines();\n#define WRITE() write_line()\n#define LOG() WRITE()\n",
  "log.cc": '#include "log.h"\nvoid logs() { LOG(); }\n',
  "lib/user.py": "from .front import helper\nhelper()\n",
};

const { database } = useDatabase();
let survey;
beforeAll(async () => {
  const { repository } = await ingested(database, files);
  const request = { repository: repository.name, settings: synthesisSettings.parse({}) };
  survey = await surveyOf(await openContext(database, request, unsupervised.signal));
});

function mayDeny(from, kind, to) {
  const entity = (name) =>
    survey.entity(
      survey.codebase.symbols.find(({ qualifiedName }) => `.${qualifiedName}`.endsWith(`.${name}`))?.key ?? name,
    );
  return isUnrelated(survey, {
    relation: relations.find((one) => one.kind === kind),
    from: entity(from),
    to: entity(to),
  });
}

test.each([
  ["an unresolved call", "unresolved", "CALLS", "spare"],
  ["an override", "through_base", "CALLS", "Child.run"],
  ["a nested definition", "nested", "CALLS", "helper"],
  ["a variable that holds it", "by_table", "CALLS", "spare"],
  ["a macro", "logs", "CALLS", "write_line"],
  ["a constructor and its class", "builds", "CALLS", "Base.__init__"],
  ["a subclass's construction", "builds", "CALLS", "Base"],
  ["cls()", "Child.make", "CALLS", "Base"],
  ["a re-export", "lib/user.py", "IMPORTS", "lib/core.py"],
  ["an enclosing package", "lib/user.py", "IMPORTS", "lib/__init__.py"],
  ["an indirect base", "Grandchild", "INHERITS", "Base"],
  ["an unresolved base", "Mystery", "INHERITS", "Other"],
  ["an inherited member", "Grandchild", "CONTAINS", "Other.run"],
])("%s prevents a denial", (_, from, kind, to) => {
  expect(mayDeny(from, kind, to)).toBe(false);
});

test.each([
  ["aliased", "CALLS", "spare"],
  ["logs", "CALLS", "flush_lines"],
  ["unresolved", "CALLS", "lonely"],
  ["lib/user.py", "IMPORTS", "lib/alone.py"],
  ["Grandchild", "INHERITS", "Other"],
  ["Child.run", "OVERRIDES", "Other.run"],
  ["Other", "CONTAINS", "Child.make"],
])("%s %s %s may be denied", (from, kind, to) => {
  expect(mayDeny(from, kind, to)).toBe(true);
});
