// The IR after one pass, as a diff from the IR before it, with the matches of a search marked.

import { Decoration, EditorView } from "@codemirror/view";
import { useMemo } from "preact/hooks";
import { diffFrom } from "../editor/diff.ts";
import { Editor, editorState, readOnly } from "../editor/editor.tsx";
import { mlir } from "../editor/languages.ts";

const match = Decoration.mark({ class: "cm-searchMatch" });
const currentMatch = Decoration.mark({ class: "cm-searchMatch cm-searchMatch-selected" });

/** Where `query` starts in `text`. */
export function occurrences(text: string, query: string): number[] {
  const found = [];
  for (let at = query ? text.indexOf(query) : -1; at >= 0; ) {
    found.push(at);
    at = text.indexOf(query, at + query.length);
  }
  return found;
}

interface Props {
  before?: string;
  after: string;
  query?: string;
  /** Which match to scroll to. */
  current?: number;
}

export function StageDiff({ before, after, query = "", current = 0 }: Props) {
  const starts = useMemo(() => occurrences(after.trimEnd(), query), [after, query]);
  const state = useMemo(() => {
    const marks = starts.map((at, i) =>
      (i === current ? currentMatch : match).range(at, at + query.length),
    );
    return editorState(after.trimEnd(), "IR", [
      readOnly,
      mlir,
      before === undefined ? [] : diffFrom(before.trimEnd(), !query && before !== after),
      EditorView.decorations.of(Decoration.set(marks)),
    ]);
  }, [before, after, starts, current]);
  const scroll = (view: EditorView): undefined => {
    if (starts[current] === undefined) return;
    view.dispatch({ effects: EditorView.scrollIntoView(starts[current], { y: "center" }) });
  };
  return <Editor state={state} connect={scroll} />;
}
