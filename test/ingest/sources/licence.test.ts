import { expect, test } from "@jest/globals";
import { licenceOf } from "../../../ingest/sources/licence.js";
import { folderWith } from "../../support/folder.js";

const mit = "Permission is hereby granted, free of charge, to any person\r\nobtaining a copy of this software";
const apache = "    Apache License\n  Version 2.0, January 2004";
const bsd = "Redistribution and use in source and binary forms, with or without modification, are permitted";

test.each([
  ["one licence", { LICENSE: mit }, "MIT"],
  ["two to choose from", { "LICENSE-MIT": mit, "LICENSE-APACHE": apache }, "Apache-2.0, MIT"],
  ["a wheel's", { "a-1.dist-info/licenses/LICENSE.txt": bsd }, "BSD-2-Clause"],
  ["a third clause", { COPYING: `${bsd}. No name may be used to endorse or promote it.` }, "BSD-3-Clause"],
  ["a bundled library's after its own", { "LICENSE.md": `${apache}\n\nBundled: ${mit}` }, "Apache-2.0"],
  ["a rider", { LICENSE: `"Commons Clause" License Condition\n${apache}` }, "NOASSERTION"],
  ["its own terms", { LICENSE: "All rights reserved." }, "NOASSERTION"],
  ["only code and vendored licences", { "license.py": mit, "vendor/x/LICENSE": mit }, undefined],
])("a repository with %s", (_name, files, licence) => {
  expect(licenceOf(folderWith(files), Object.keys(files))).toBe(licence);
});
