import { symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "@jest/globals";
import { mountsOf } from "../../../synthesis/runners/programs.js";
import { folderWith } from "../../support/folder.js";

test("the folder of a program or library is shown only if it does not hold the home folder", () => {
  const [link, inside] = [join(folderWith(), "link"), join(homedir(), "build")];
  symlinkSync(homedir(), link);
  for (const folder of [homedir(), dirname(homedir()), link]) expect(() => mountsOf([folder])).toThrow("home folder");
  expect(mountsOf([inside])).toEqual([{ source: inside, target: inside }]);
});
