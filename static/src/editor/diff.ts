// Shows IR as a unified diff from earlier IR.

import { Change, diff, unifiedMergeView } from "@codemirror/merge";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

const TIMEOUT_MS = 500;

const theme = EditorView.theme({
  "&.cm-merge-b .cm-changedLine": { background: "var(--added)" },
  "&.cm-merge-b .cm-deletedChunk": { background: "var(--removed)" },
  "&.cm-merge-b .cm-collapsedLines": { background: "var(--panel)", color: "var(--muted)" },
  "&.cm-merge-b .cm-collapsedLines::before, &.cm-merge-b .cm-collapsedLines::after": {
    content: "none",
  },
});

/** A numbered value. It is being defined where a colon, or the rest of a list and `=`, follows. */
const NUMBERED = /%(\d+)(?=(:|(?:, %[\w$.]+)* =)?)/g;

/** Each line, less its numbers and indentation, and where each value that it uses was defined. */
function linesOf(text: string) {
  const definitions = new Map<string, Definition>();
  return text.split(/(?<=\n)/).map((whole, line) => {
    const mentions = [...whole.matchAll(NUMBERED)];
    const uses = mentions.flatMap(([, name, defines]) => (defines ? [] : [definitions.get(name)]));
    for (const [rank, [, name, defines]] of mentions.entries()) {
      if (defines) definitions.set(name, { line, rank });
    }
    return { length: whole.length, shape: whole.replace(NUMBERED, "%").trim(), uses };
  });
}

type Definition = { line: number; rank: number };
type Line = ReturnType<typeof linesOf>[number];

/** For each earlier line that is still there but for its numbers, the later one. */
function pairByShape(earlier: Line[], later: Line[]): Map<number, number> {
  const letters = new Map<string, string>();
  const spell = ({ shape }: Line) => {
    if (!letters.has(shape)) letters.set(shape, String.fromCharCode(letters.size));
    return letters.get(shape);
  };
  const [a, b] = [earlier, later].map((lines) => lines.map(spell).join(""));
  const end = new Change(a.length, a.length, b.length, b.length);
  const pairs = new Map<number, number>();
  let [i, j] = [0, 0];
  for (const { fromA, toA, toB } of [...diff(a, b, { timeout: TIMEOUT_MS }), end]) {
    while (i < fromA) pairs.set(i++, j++);
    [i, j] = [toA, toB];
  }
  return pairs;
}

/**
 * One new op renumbers every later value, so a line is unchanged where its shape is, and each value
 * that it uses is the same one: defined by a paired line, or by whatever replaced its definition.
 */
function diffLines(before: string, after: string): Change[] {
  const [earlier, later] = [linesOf(before), linesOf(after)];
  const pairs = pairByShape(earlier, later);
  const paired = new Set(pairs.values());
  const successors = new Map<Definition, Definition>();
  const isSame = (old?: Definition, now?: Definition) => {
    if (!old || !now) return old === now;
    if (pairs.has(old.line)) return pairs.get(old.line) === now.line && old.rank === now.rank;
    if (!successors.has(old) && !paired.has(now.line)) successors.set(old, now);
    return successors.get(old) === now;
  };
  const unchanged = [...pairs].filter(([i, j]) =>
    earlier[i].uses.every((use, k) => isSame(use, later[j].uses[k])),
  );
  const [a, b] = [earlier, later].map((lines) => {
    const starts = [0];
    for (const { length } of lines) starts.push(starts[starts.length - 1] + length);
    return starts;
  });
  const changes: Change[] = [];
  let [nextA, nextB] = [0, 0];
  for (const [i, j] of [...unchanged, [earlier.length, later.length]]) {
    if (i > nextA || j > nextB) changes.push(new Change(a[nextA], a[i], b[nextB], b[j]));
    [nextA, nextB] = [i + 1, j + 1];
  }
  return changes;
}

export function diffFrom(original: string, collapse: boolean): Extension {
  return [
    unifiedMergeView({
      original,
      mergeControls: false,
      highlightChanges: false,
      collapseUnchanged: collapse ? { margin: 3, minSize: 8 } : undefined,
      diffConfig: { override: diffLines },
    }),
    theme,
  ];
}
