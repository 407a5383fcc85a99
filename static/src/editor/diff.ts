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

/** One new op renumbers every later value, so lines are compared without numbers and indentation. */
function diffLines(before: string, after: string): Change[] {
  const letters = new Map<string, string>();
  const [a, b] = [before, after].map((text) => {
    const starts = [0];
    let spelling = "";
    for (const line of text.split(/(?<=\n)/)) {
      const key = line.replace(/%\d+/g, "%").trim();
      if (!letters.has(key)) letters.set(key, String.fromCharCode(letters.size));
      spelling += letters.get(key);
      starts.push(starts[starts.length - 1] + line.length);
    }
    return { spelling, starts };
  });
  const changes = diff(a.spelling, b.spelling, { timeout: TIMEOUT_MS }).map(
    ({ fromA, toA, fromB, toB }) =>
      new Change(a.starts[fromA], a.starts[toA], b.starts[fromB], b.starts[toB]),
  );
  // A pass may change nothing but which values are used.
  return changes.length ? changes : [...diff(before, after, { timeout: TIMEOUT_MS })];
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
