// Shows a text as a unified diff from an earlier one.

import { unifiedMergeView } from "@codemirror/merge";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

const theme = EditorView.theme({
  "&.cm-merge-b .cm-changedLine": { background: "var(--added)" },
  "&.cm-merge-b .cm-changedText": { background: "var(--added-text)" },
  "&.cm-merge-b .cm-deletedChunk": { background: "var(--removed)" },
  "&.cm-merge-b .cm-deletedChunk .cm-deletedText": { background: "var(--removed-text)" },
  "&.cm-merge-b .cm-collapsedLines": { background: "var(--panel)", color: "var(--muted)" },
});

export function diffFrom(original: string, collapse: boolean): Extension {
  return [
    unifiedMergeView({
      original,
      mergeControls: false,
      collapseUnchanged: collapse ? { margin: 3, minSize: 8 } : undefined,
      diffConfig: { timeout: 200 },
    }),
    theme,
  ];
}
