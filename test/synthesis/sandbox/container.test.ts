import { chmodSync, cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "@jest/globals";
import { execa } from "execa";
import { sandboxSettings } from "../../../model/settings/sandbox.js";
import { openSandbox } from "../../../synthesis/sandbox/sandbox.js";
import { uniqueName } from "../../support/database.js";
import { folderWith } from "../../support/folder.js";
import { testGuards } from "./guards.js";

const image = `localhost/${uniqueName("repotutor-test")}`;
const podman = { backend: "podman", image, containerOptions: ["--runtime=runc"] };

testGuards(async () => {
  const root = folderWith();
  chmodSync(root, 0o755);
  mkdirSync(join(root, "bin"));
  cpSync("/bin/busybox", join(root, "bin/busybox"));
  await execa(join(root, "bin/busybox"), ["--install", join(root, "bin")]);
  await execa("tar", ["-C", root, "-c", "."], { encoding: "buffer" }).pipe("podman", ["import", "-", image]);
  return podman;
});
afterAll(() => execa("podman", ["rmi", "--force", image]));

test("a missing image is reported, with the way out", async () => {
  const settings = sandboxSettings.parse({ ...podman, image: `${image}-absent` });
  await expect(openSandbox(settings, folderWith())).rejects.toThrow(
    /podman sandbox does not work here .*sandbox.image/,
  );
});
