import type { Draft } from "./draft.js";

/** Rewrites valid code that the grammar rejects into code with the same names and calls. Returns where to go on. */
export function bridgeGrammarGap(draft: Draft, at: number): number | undefined {
  const token = draft.tokens[at];
  const next = draft.text(at + 1);
  switch (token?.text) {
    // kernel<<<blocks, threads>>>(data)
    case "<": {
      const isLaunch = next === "<" && draft.text(at + 2) === "<" && draft.behind(1) !== "operator";
      const end = isLaunch ? afterLaunch(draft, at) : undefined;
      return end === undefined ? undefined : draft.erase(at, end);
    }
    // void open(Options options = {})
    case "{":
      if (next !== "}" || draft.behind(1) !== "=" || !/^[,)]$/.test(draft.text(at + 2))) return undefined;
      draft.erase(at, at + 2);
      draft.write(token.start, "0");
      draft.kept.push(at + 1);
      return at + 2;
    // template class Box<int>;
    case "template":
      if (!/^(?:class|struct)$/.test(next)) return undefined;
      return draft.erase(draft.behind(1) === "extern" ? at - 1 : at, afterStatement(draft, at));
    // void visit(this Self& self)
    case "this":
      return draft.behind(1) === "(" && /^\w/.test(next) ? draft.erase(at, at + 1) : undefined;
    // if consteval {
    case "consteval":
      if (next === "{") draft.write(token.start, draft.behind(1) === "!" ? "         " : "(true)   ");
      return undefined;
    // new Node*[count]
    case "*":
      return next === "[" && draft.behind(2) === "new" ? draft.erase(at, at + 1) : undefined;
    // operator delete(block)
    case "operator":
      if (next !== "delete" || draft.text(at + 2) !== "(" || !/^[;{}]$/.test(draft.behind(1))) return undefined;
      return draft.erase(at, at + 1);
    // using Handlers::operator()...;
    case "...":
      return next === ";" ? draft.erase(at, at + 1) : undefined;
    // typename T::size_type()
    case "typename":
      return /^(?:return|=|\()$/.test(draft.behind(1)) ? draft.erase(at, at + 1) : undefined;
    // public slots:    signals:
    case "slots":
    case "Q_SLOTS":
      return next === ":" && /^(?:public|protected|private)$/.test(draft.behind(1))
        ? draft.erase(at, at + 1)
        : undefined;
    case "signals":
    case "Q_SIGNALS":
      if (next === ":" && /^[;{}]$/.test(draft.behind(1))) draft.write(token.start, "public".padEnd(token.text.length));
      return undefined;
    default:
      return undefined;
  }
}

function afterLaunch(draft: Draft, from: number): number | undefined {
  const end = afterStatement(draft, from);
  for (let at = from; at < end; at++) {
    if (draft.text(at) + draft.text(at + 1) + draft.text(at + 2) + draft.text(at + 3) === ">>>(") return at + 3;
  }
  return undefined;
}

function afterStatement(draft: Draft, from: number): number {
  let at = from;
  while (!/^[;{}]?$/.test(draft.text(at))) at++;
  return at;
}
