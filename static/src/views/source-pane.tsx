// The source editor, with the sample's description above it and the compiler's messages below.

import { setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { effect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Diagnostic } from "../compiler/index.ts";
import { Editor, editorState } from "../editor/editor.tsx";
import { mlir } from "../editor/languages.ts";
import { lightLines, litLines } from "../editor/lit-lines.ts";
import { foldPasted, holdsWeights } from "../files/opening.ts";
import { reply } from "../state/compilation.ts";
import {
  cursorLine,
  hoveredLine,
  hoveredLines,
  revealed,
  selectedLines,
} from "../state/pointing.ts";
import { editSource, opening, sample, source } from "../state/workspace.ts";

function offsetOf(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return Math.min(from + Math.max(column, 1) - 1, to);
}

/** A diagnostic has a start alone; the mark covers the word there. */
function mark(doc: Text, { line, column, severity, message }: Diagnostic) {
  const from = offsetOf(doc, line, column);
  const word = /^\S*/.exec(doc.sliceString(from, from + 80)) as RegExpExecArray;
  return { from, to: from + word[0].length, severity, message };
}

const extensions = [
  mlir,
  litLines,
  placeholder("Paste MLIR here, or drop a file."),
  EditorView.updateListener.of(({ changes, selectionSet, state, view }) => {
    if (!changes.empty) {
      let untouched = 0;
      changes.iterGaps((_before, _after, length) => (untouched += length));
      editSource(state.doc.toString(), untouched <= 1);
    }
    if (selectionSet && view.hasFocus) {
      cursorLine.value = state.doc.lineAt(state.selection.main.head).number;
    }
  }),
  EditorView.domEventHandlers({
    mousemove({ clientY }, view) {
      const { from } = view.lineBlockAtHeight(clientY - view.documentTop);
      hoveredLine.value = view.state.doc.lineAt(from).number;
    },
    mouseleave() {
      hoveredLine.value = null;
    },
    // The page opens dropped files; the editor would insert their text.
    drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
    paste({ clipboardData }, view) {
      const text = clipboardData?.getData("text/plain") ?? "";
      if (!holdsWeights(text)) return false;
      foldPasted(text, (folded, rewrite) => {
        const { doc, selection } = view.state;
        const { from, to } = selection.main;
        const around = (start: number, end: number) => {
          const [old, insert] = [doc.sliceString(start, end), rewrite(doc.sliceString(start, end))];
          return old === insert ? [] : { from: start, to: end, insert };
        };
        const changes = [around(0, from), { from, to, insert: folded }, around(to, doc.length)];
        const anchor = view.state.changes(changes).mapPos(to, 1);
        view.dispatch({ changes, selection: { anchor }, userEvent: "input.paste" });
      });
      return true;
    },
  }),
];

function connect(view: EditorView): () => void {
  hoveredLine.value = cursorLine.value = revealed.value = null;
  // Signals also change inside the editor's own updates, where it takes no other.
  const soon = (act: () => void) => queueMicrotask(act);
  const disposers = [
    effect(() => {
      const diagnostics = reply.value?.diagnostics ?? [];
      const marks = () => diagnostics.map((diagnostic) => mark(view.state.doc, diagnostic));
      soon(() => view.dispatch(setDiagnostics(view.state, marks())));
    }),
    effect(() => {
      const effects = lightLines.of(hoveredLines.value ?? selectedLines.value);
      soon(() => view.dispatch({ effects }));
    }),
    effect(() => {
      if (!revealed.value) return;
      const { line, column } = revealed.value;
      soon(() => {
        const anchor = offsetOf(view.state.doc, line, column ?? 1);
        if (column) view.focus();
        const effects = EditorView.scrollIntoView(anchor, { yMargin: 60 });
        view.dispatch({ effects, selection: column ? { anchor } : undefined });
      });
    }),
  ];
  return () => {
    for (const dispose of disposers) dispose();
  };
}

function Description() {
  if (!sample.value) return null;
  const parts = sample.value.description.split("`");
  return (
    <p class="description">
      {parts.map((part, i) => (i % 2 ? <code key={part}>{part}</code> : part))}
    </p>
  );
}

function Problems() {
  return (
    <div id="problems" aria-live="polite">
      {reply.value?.diagnostics.map(({ severity, message, line, column }) => (
        <p class={severity} key={`${line}:${column}:${message}`}>
          <button type="button" class="link" onClick={() => (revealed.value = { line, column })}>
            Line {line}:{column}
          </button>{" "}
          <b>{severity}:</b> {message}
        </p>
      ))}
    </div>
  );
}

export function SourcePane() {
  const state = useMemo(() => editorState(source.peek(), "Source", extensions), [opening.value]);
  return (
    <div class="source">
      <Description />
      <Editor state={state} connect={connect} />
      <Problems />
    </div>
  );
}
