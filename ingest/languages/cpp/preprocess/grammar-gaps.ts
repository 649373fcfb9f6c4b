import type { Draft } from "./draft.js";

/** Rewrites valid code that the grammar rejects into code with the same names and calls. Returns where to go on. */
export function bridgeGrammarGap(draft: Draft, at: number): number | undefined {
  const token = draft.tokens[at];
  const next = draft.text(at + 1);
  switch (token?.text) {
    // kernel<<<blocks, threads>>>(data)    stream.fill<30>(0), which would read as two comparisons
    case "<": {
      if (draft.behind(1) === "operator" || draft.behind(2) === "template") return undefined;
      const end =
        next === "<" && draft.text(at + 2) === "<" ? afterLaunch(draft, at) : afterLiteralArguments(draft, at);
      return end === undefined ? undefined : draft.setAside(at, end);
    }
    // inline Status::operator bool() const
    case "inline":
    case "constexpr":
      return namesConversion(draft, at + 1) ? draft.erasePrefix(at, at + 1) : undefined;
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
    // new Node*[count]    void allocate(const void* = nullptr)
    case "*": {
      const isUnnamed = next === "=" && draft.tokens[at + 1]?.start !== token.end;
      return isUnnamed || (next === "[" && draft.behind(2) === "new") ? draft.erase(at, at + 1) : undefined;
    }
    // decltype(item.size(), void())
    case "decltype": {
      const comma = lastComma(draft, at + 1);
      if (comma !== undefined) draft.erase(at + 2, comma + 1);
      return undefined;
    }
    // operator delete(block)
    case "operator":
      if (next !== "delete" || draft.text(at + 2) !== "(" || !/^[;{}]$/.test(draft.behind(1))) return undefined;
      return draft.erase(at, at + 1);
    // void swap(Box& other) noexcept(is_nothrow_v<Box<T>, T>)
    case "noexcept":
      return next === "(" && /^(?:[)&]|const)$/.test(draft.behind(1))
        ? draft.erase(at, draft.afterArguments(at))
        : undefined;
    // try { ... } CATCH_ALL
    case "try":
      return next === "{" && draft.text(draft.partner(at + 1) + 1) !== "catch" ? draft.erase(at, at + 1) : undefined;
    // caster.operator T*()    worker->*(task->method), which keeps its `*` as a product
    case ".":
    case "->":
      if (next === "*" && draft.behind(1) !== "operator") return draft.erase(at, at + 1);
      return next === "operator" ? draft.erase(at, afterOperatorName(draft, at + 2)) : undefined;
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
    // void (Worker::*method)(int)
    default:
      return next === "::" && draft.text(at + 2) === "*" && draft.behind(1) !== "::"
        ? draft.erase(at, at + 2)
        : undefined;
  }
}

function lastComma(draft: Draft, open: number): number | undefined {
  let comma;
  for (let at = open + 1; at < draft.partner(open); at = Math.max(at + 1, draft.partner(at), draft.afterAngles(at))) {
    if (draft.text(at) === ",") comma = at;
  }
  return comma;
}

function afterLiteralArguments(draft: Draft, open: number): number | undefined {
  let at = open + 1;
  while (/^(?:[\d"'].*|true|false|[-+*,])$/.test(draft.text(at))) at++;
  return at > open + 1 && draft.text(at) === ">" && draft.text(at + 1) === "(" ? at + 1 : undefined;
}

function afterOperatorName(draft: Draft, from: number): number {
  let at = from + 1;
  while (!/^[(;]?$/.test(draft.text(at))) at++;
  return at;
}

function namesConversion(draft: Draft, from: number): boolean {
  let at = from;
  while (draft.isName(at) && draft.text(draft.afterAngles(at + 1)) === "::") at = draft.afterAngles(at + 1) + 1;
  return at > from && draft.text(at) === "operator";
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
