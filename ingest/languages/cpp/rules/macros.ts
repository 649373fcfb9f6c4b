import { hasTrait } from "../../../facts.js";
import type { Definition } from "../../../facts.js";
import type { Declaration } from "../../../resolve/unit.js";

type Macros = ReadonlyMap<string, readonly Declaration[]>;

/** The names of the namespaces that `namespace LIB_NAME {` or `LIB_BEGIN_NAMESPACE` opens, outermost first. */
export function openedNamespace(definition: Definition, macros: Macros): string[] {
  if (!hasTrait(definition, "cpp:macro")) return [expandedName(definition.name, macros)];
  const [name = "", ...args] = definition.name.split(/[(),]/);
  const opened = (macros.get(name) ?? []).map((macro) => summaryOf(macro, "opens")).find(Boolean) ?? "";
  return opened
    .replace(/\$(\d+)/g, (_, position: string) => args[Number(position)] ?? "")
    .split("::")
    .filter(Boolean)
    .map((part) => expandedName(part, macros));
}

/** The names that a macro's body may call, through other macros too. */
export function namesCalledBy(used: readonly Declaration[], macros: Macros): string[] {
  const reached = new Set(used);
  const names = new Set<string>();
  for (const macro of reached) {
    for (const name of summaryOf(macro, "calls")?.split(" ") ?? []) {
      const inner = macros.get(name);
      names.add(name);
      for (const next of inner ?? []) reached.add(next);
    }
  }
  return [...names];
}

function expandedName(name: string, macros: Macros): string {
  const renames = (macros.get(name) ?? []).filter(({ definition }) => !hasTrait(definition, "cpp:takesArguments"));
  return (
    renames
      .map((macro) => summaryOf(macro, "calls"))
      .find((text) => text !== undefined && /^[A-Za-z]\w*$/.test(text)) ?? name
  );
}

function summaryOf({ unit, definition }: Declaration, operator: "opens" | "calls"): string | undefined {
  const expansion = definition.value === undefined ? undefined : unit.expression(definition.value);
  return expansion?.kind === "operation" && expansion.operator === operator ? expansion.text : undefined;
}
