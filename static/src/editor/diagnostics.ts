// From a compiler's lines and columns to an editor's offsets.

import type { Text } from "@codemirror/state";
import type { Diagnostic } from "../compiler/index.ts";

export function offsetOf(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return Math.min(from + Math.max(column, 1) - 1, to);
}

/** A diagnostic has a start alone; the mark covers the word there. */
export function markOf(doc: Text, { line, column, severity, message }: Diagnostic) {
  const from = offsetOf(doc, line, column);
  const word = /^\S*/.exec(doc.sliceString(from, from + 80)) as RegExpExecArray;
  return {
    from,
    to: from + word[0].length,
    severity: severity === "remark" ? ("info" as const) : severity,
    message,
  };
}
