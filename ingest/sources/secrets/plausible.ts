/** A `certain` name is given nothing but credentials. A `doubtful` one, such as `token`, has other uses. */
export type Suspicion = "certain" | "doubtful";

const wordSet = (words: string): Set<string> => new Set(words.split(" "));

/** `DB_PASSWORD_PROD` names what `DB_PASSWORD` does. */
const variants = wordSet("prod production staging dev test live value b64 base64 hex default old new backup plain");
/** `show_password` and `invalid_token` are about a credential, and hold none. */
const topics = wordSet("show hide has is no use invalid missing wrong forgot reset change enter require label error");
const credentialOwners =
  /(?:api|access|auth|authorization|secret|private|signing|encryption|master|license|client|account|app|bearer|refresh|bot|jwt|hmac|aes|subscription)$/;
const ordinaryKeys = /(?:cache|public|pub|primary|foreign|sort|hash|idempotency|partition|row|object|site)$/;

const placeholderWords = wordSet(
  "a an the my our some this is here goes to not no none null true false empty todo example sample dummy fake " +
    "mock test testing dev development default change changeme me replace insert placeholder redacted hidden " +
    "foo bar baz string str text value user username new old current api access auth private " +
    "key apikey token secret password passwd pass pwd passphrase credentials required optional " +
    "include omit same origin function undefined object number boolean",
);

/** `${PASSWORD}`, `{password}`, `<token>`, `%s`, `$TOKEN`, `sk-...`, `****` */
const template = /\$\{|\{\{|\{[\w.[\]()]*\}|^[<[{].*[>\]}]$|%s\b|%\(\w+\)s|^\$[A-Z_(]+\b|^\$[a-z_]+$|\.\.\.|…|\*\*\*/;

export function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());
}

/** Judges a name by its last word, so `PASSWORD_FIELD` and `token_type` name no credential. */
export function suspicionOf(name: string): Suspicion | undefined {
  const words = wordsOf(name).filter((word) => !variants.has(word) && !/^\d/.test(word));
  const last = words.at(-1) ?? "";
  const joined = words.join("");
  if (words.some((word) => topics.has(word))) return /password|secret|token|key/.test(last) ? "doubtful" : undefined;
  if (/(?:password|passwd|passphrase|secret|secretkeybase)$/.test(joined)) return "certain";
  if (last === "pwd") return "certain";
  if (last === "pass")
    return /(?:db|user|admin|root|smtp|mail|ftp|sql|redis|proxy|auth)pass$/.test(joined) ? "certain" : "doubtful";
  const owner = /^(.*)(?:key|token)$/.exec(joined)?.[1];
  if (owner === undefined) return /^(?:credentials?|auth)$/.test(last) ? "doubtful" : undefined;
  if (credentialOwners.test(owner)) return "certain";
  return ordinaryKeys.test(owner) ? undefined : "doubtful";
}

/** Whether a string that was given to `name` could be a real credential. */
export function isPlausible(name: string, suspicion: Suspicion, value: string): boolean {
  if (value.length < 4 || /^\d+(?:\.\d+){2,}$/.test(value) || isPlaceholder(value, wordsOf(name))) return false;
  if (looksRandom(value) && !/[\s,]|:\/\//.test(value)) return true;
  if (suspicion === "doubtful")
    return /(?:token|pass)$/i.test(name) && /^(?=.*[a-z])(?=.*\d\d)[\w!-]{8,}$/i.test(value);
  return !namesSomething(value) && !isProse(value);
}

export function isPlaceholder(value: string, nameWords: readonly string[] = []): boolean {
  if (template.test(value) || /(?:^|[\W_])your|x{6}/i.test(value)) return true;
  return wordsOf(value).every((word) => placeholderWords.has(word) || nameWords.includes(word) || /^x+$/.test(word));
}

/** Random text keeps changing between digits, capitals and small letters, where a name has long words. */
export function looksRandom(value: string): boolean {
  if (value.length < 16) return false;
  if (/^(?=.*\d)(?=.*[a-f])[\da-f-]+$/i.test(value)) return true;
  const words = wordsOf(value);
  const inLongWords = words.filter((word) => /^[a-z]{4}/.test(word) && /[aeiouy]/.test(word)).join("").length;
  return words.length >= value.length / 4 && inLongWords < value.length / 2;
}

/** An environment variable, a field, a header, a type, a dotted name, a path, a URL, a flag or a regular expression. */
function namesSomething(value: string): boolean {
  return (
    /^[A-Z]+(?:_[A-Z]+)+$|^[a-z_]*_(?:password|secret|token|key)$|^[Xx]-[A-Za-z-]+$/.test(value) ||
    /^_?[A-Z][A-Za-z]*(?:Key|Str|Type|\[[\w., |]+\])$/.test(value) ||
    /^[A-Za-z_]+(?:\.[A-Za-z_]+)+$|^[.~]{0,2}\/[\w./-]*$|\.(?:pem|key|json|txt|html)$|:\/\/|^--?[a-z]|^\^.*\$$/.test(
      value,
    )
  );
}

function isProse(value: string): boolean {
  return /\s/.test(value) && /^[^a-z\d]|[.:?,\s]$|\b(?:password|is|must|the|not)\b/.test(value);
}
