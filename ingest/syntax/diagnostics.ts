import { unique } from "../../model/collections.js";
import type { Diagnostic } from "../facts.js";
import { MAX_NESTING } from "./flatten.js";
import type { SyntaxNode, SyntaxTree } from "./tree.js";

const CALLED_NAME = /(?<![\p{ID_Continue}$])[\p{ID_Continue}$]+(?=\s*\()/gu;

/** One diagnostic for each outermost part of the tree that is broken or too deep. */
export function diagnose(tree: SyntaxTree): Diagnostic[] {
  const describe = (node: SyntaxNode, message: string): Diagnostic => unread(tree.text(node), tree.line(node), message);
  const diagnostics = [];
  let reportedUpTo = 0;
  for (const node of tree.nodes.broken) {
    if (node < reportedUpTo) continue;
    reportedUpTo = tree.after(node);
    diagnostics.push(describe(node, "syntax error"));
  }
  return diagnostics.concat(tree.nodes.pruned.map((node) => describe(node, `nested more than ${MAX_NESTING} deep`)));
}

/** Reports text that gives no facts, with the names that look called in it. */
export function unread(text: string, line: number, message: string): Diagnostic {
  const calls = unique(text.match(CALLED_NAME) ?? []);
  return { line, message, ...(calls.length > 0 && { calls }) };
}
