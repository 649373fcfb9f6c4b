const headerLength = 3000;

/** The comments and the docstring that open a file. Further down, a marker is more likely a generator's template. */
const header = /^(?:\s+|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|(?:\/\/|#).*)*/;

const generatedMarkers = [
  /@generated\b|<auto-?generated/,
  /\bgenerated\b[^]{0,200}\b(?:do not|don't|must not|should not) (?:be )?(?:manually |hand[- ])?(?:edit|modif)/i,
  /\b(?:do not|don't) (?:manually )?(?:edit|modify)\b[^]{0,200}\b(?:auto)?generated\b/i,
  /\bthis (?:\w+ )?(?:file|code|module|header|table) (?:is|was|has been) (?:auto-?|automatically |machine[- ])?generated\b/i,
  /^[ \t#/*"!-]{0,20}(?:(?:auto-?|automatically |machine[- ])generated (?:by|from|file|code|with)|generated (?:automatically|by [\w.-]+ v?\d))/im,
];

export function hasGeneratedHeader(text: string): boolean {
  const opening = header.exec(text.slice(0, headerLength))?.[0] ?? "";
  return /generated/i.test(opening) && generatedMarkers.some((marker) => marker.test(opening));
}

/** True of tables and embedded data as well as of minified code. */
export function isMostlyLongLines(text: string): boolean {
  const longLine = 400;
  if (text.length < 5 * longLine) return false;
  let lineCount = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
    if (++lineCount * longLine > text.length) return false;
  }
  return true;
}

/** Long lines that are dense with statements. */
export function isMinified(text: string): boolean {
  return isMostlyLongLines(text) && text.split(/;|\)\{/).length > text.length / 200;
}
