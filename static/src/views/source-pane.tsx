// The source editor, with the sample's description above it and the compiler's messages below.

import { setDiagnostics } from "@codemirror/lint";
import { type Extension, StateEffect } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { batch, effect, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { listOps } from "../compiler/index.ts";
import { markOf, offsetOf } from "../editor/diagnostics.ts";
import { Editor, editorState } from "../editor/editor.tsx";
import { mlir } from "../editor/languages.ts";
import { lightLines, litLines } from "../editor/lit-lines.ts";
import type { learnValues } from "../editor/values.ts";
import { foldPasted, holdsWeights } from "../files/opening.ts";
import { currentReply, reply } from "../state/compilation.ts";
import {
  cursorColumn,
  cursorLine,
  hoveredLine,
  hoveredLines,
  revealed,
  selectedLines,
  show,
} from "../state/pointing.ts";
import { editSource, opening, sample, source } from "../state/workspace.ts";
import { onUse } from "./lazy.tsx";
import { Prose } from "./prose.tsx";

const LessonPanel = onUse(() => import("./lesson.tsx"));

/** Completion, hover and the like. They are fetched when the pointer or the focus first comes. */
const assistant = signal<{ extension: Extension; learnValues: typeof learnValues } | null>(null);
let isFetched = false;

async function fetchAssistant(): Promise<void> {
  if (isFetched) return;
  isFetched = true;
  try {
    const [code, ops] = await Promise.all([import("../editor/assistance.ts"), listOps()]);
    const extension = code.assistance(ops, () => show("Value"));
    assistant.value = { extension, learnValues: code.learnValues };
  } catch {
    // The editor works without them, and the next focus tries again.
    isFetched = false;
  }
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
      const { head } = state.selection.main;
      const { number, from } = state.doc.lineAt(head);
      batch(() => {
        cursorLine.value = number;
        cursorColumn.value = head - from + 1;
      });
    }
  }),
  EditorView.domEventHandlers({
    mousemove({ clientY }, view) {
      const { from } = view.lineBlockAtHeight(clientY - view.documentTop);
      hoveredLine.value = view.state.doc.lineAt(from).number;
    },
    focus: () => void fetchAssistant(),
    mouseenter: () => void fetchAssistant(),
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
      const extension = assistant.value?.extension;
      if (extension) soon(() => view.dispatch({ effects: StateEffect.appendConfig.of(extension) }));
    }),
    effect(() => {
      const [learn, { values, functions, diagnostics } = {}] = [
        assistant.value?.learnValues,
        currentReply.value ?? undefined,
      ];
      if (!learn || !values) return;
      const error = functions ? undefined : diagnostics?.[0];
      const effects = learn.of({ values, readTo: error && [error.line, error.column] });
      soon(() => view.dispatch({ effects }));
    }),
    effect(() => {
      const diagnostics = reply.value?.diagnostics ?? [];
      const marks = () => diagnostics.map((diagnostic) => markOf(view.state.doc, diagnostic));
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
  const { name, description, lesson } = sample.value;
  return (
    <>
      <p class="description">
        <Prose text={description} />
      </p>
      {lesson && <LessonPanel {...{ name, lesson }} />}
    </>
  );
}

function Problems() {
  return (
    <div class="problems" id="problems" aria-live="polite">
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
