import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compareText, unique } from "../../model/collections.js";

/** The SPDX way to say that there is a licence, and that we cannot tell which. */
const UNRECOGNISED = "NOASSERTION";
const MAX_BYTES = 200_000;

// LICENSE, LICENCE.md, LICENSE-MIT, MIT-LICENSE.txt, COPYING.LESSER, and a wheel's pkg-1.0.dist-info/licenses/LICENSE
const licenceFile =
  /^([^/]+\.dist-info\/(licenses\/)?)?([a-z]+-)?((un)?licen[cs]e|copying)(-[\w.-]+|\.(md|txt|rst|lesser|lib|mit|bsd|apache))?$/i;

/** Matched against the text in lower case, with single spaces for all but letters and digits. */
const marks: readonly (readonly [id: string, mark: RegExp])[] = [
  ["AGPL-3.0", /gnu affero general public license version 3\b/],
  ["LGPL-3.0", /gnu lesser general public license version 3\b/],
  ["LGPL-2.1", /gnu lesser general public license version 2 1\b/],
  ["LGPL-2.0", /gnu library general public license version 2\b/],
  ["GPL-3.0", /gnu general public license version 3\b/],
  ["GPL-2.0", /gnu general public license version 2\b/],
  ["MPL-2.0", /mozilla public license (version|v) 2 0/],
  ["EPL-2.0", /eclipse public license v 2 0/],
  ["Apache-2.0", /apache license version 2 0/],
  ["BSL-1.0", /boost software license version 1 0/],
  ["BUSL-1.1", /business source license 1 1/],
  ["SSPL-1.0", /server side public license version 1\b/],
  ["Elastic-2.0", /elastic license 2 0/],
  ["CC0-1.0", /cc0 1 0 universal/],
  ["Unlicense", /this is free and unencumbered software released into the public domain/],
  ["MIT", /permission is hereby granted free of charge to any person obtaining a copy of this software/],
  ["ISC", /distribute this software for any purpose with or without fee is hereby granted provided/],
  ["Zlib", /this software is provided as is without any express or implied warranty/],
  ["BSD-4-Clause", /redistribution and use in source and binary forms(?=.{0,900}all advertising materials)/],
  ["BSD-3-Clause", /redistribution and use in source and binary forms(?=.{0,900}to endorse or promote)/],
  ["BSD-2-Clause", /redistribution and use in source and binary forms/],
];

/** Riders that take rights away from the licence that they are added to. */
const restrictions = /commons clause|additional conditions/;

/** The SPDX ids of the licences in a repository's top-level licence files, with commas between them. */
export function licenceOf(root: string, paths: readonly string[]): string | undefined {
  const ids = paths.filter((path) => licenceFile.test(path)).map((path) => identify(textAt(join(root, path))));
  return unique(ids).sort(compareText).join(", ") || undefined;
}

/** A file states its own licence first, and then may quote those of what it bundles. */
function identify(text: string): string {
  const words = text.toLowerCase().replace(/[^a-z\d]+/g, " ");
  const found = marks.map(([id, mark]) => ({ id, at: words.search(mark) })).filter(({ at }) => at >= 0);
  const [first] = found.sort((a, b) => a.at - b.at);
  return first === undefined || restrictions.test(words) ? UNRECOGNISED : first.id;
}

function textAt(path: string): string {
  try {
    return lstatSync(path).size <= MAX_BYTES ? readFileSync(path, "utf8") : "";
  } catch {
    return "";
  }
}
