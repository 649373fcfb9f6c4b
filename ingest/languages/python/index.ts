import { hasTrait } from "../../facts.js";
import type { Definition } from "../../facts.js";
import { indent } from "../../outline.js";
import type { Language } from "../language.js";
import { extractPython } from "./extract/index.js";
import { isManifest, isTestFile } from "./paths.js";
import { PythonRules } from "./rules/index.js";
import { testing } from "./testing/index.js";

export const python: Language = {
  name: "python",
  displayName: "Python",
  fenceTags: ["python", "py", "python3"],
  lineComment: "#",
  importVerb: "import",
  extensions: [".py", ".pyi"],
  family: { createRules: (context) => new PythonRules(context) },
  isManifest,
  isTestFile,
  grammar: () => "python",
  extract: extractPython,
  testing,

  importLine({ publicName, publicModule, qualifiedName }, { moduleName }) {
    const module = publicModule ?? moduleName;
    if (module === undefined) return undefined;
    const [outermost] = (publicName ?? qualifiedName).slice(module.length + 1).split(".");
    return `from ${module} import ${outermost}`;
  },

  outline(definition, members) {
    const { category, signature = "", doc } = definition;
    if (category !== "class" && category !== "function") return outlineVariable(definition);
    const body = doc === undefined ? members : [quoted(doc), ...members];
    if (body.every((line) => line.startsWith("#"))) return `${signature}: ...`;
    return `${signature}:\n${indent(body.join("\n"), "    ")}`;
  },
};

/** `self.size = size` is shown among its class's members, where neither name means anything. */
function outlineVariable(definition: Definition): string {
  const { name, signature = "" } = definition;
  if (!hasTrait(definition, "python:attribute")) return signature;
  return `${name}${/^\w+\.\w+(:[^=]*[^=\s])/.exec(signature)?.[1] ?? " = ..."}`;
}

function quoted(doc: string): string {
  const quotes = doc.includes('"""') ? "'''" : '"""';
  return quotes + doc + (/\n|["'\\]$/.test(doc) ? "\n" : "") + quotes;
}
