// CodeMirror as a component, in the page's colours.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: tags.typeName, color: "var(--code-type)" },
  { tag: [tags.number, tags.bool], color: "var(--code-number)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: [tags.labelName, tags.meta], color: "var(--code-name)" },
]);

const control = {
  font: "inherit",
  color: "inherit",
  background: "var(--paper)",
  border: "1px solid var(--edge)",
  borderRadius: "4px",
};

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "12.5px" },
  "&.cm-focused": { outline: "1px solid var(--accent)", outlineOffset: "-1px" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)", padding: "6px 0" },
  ".cm-gutters": { background: "var(--paper)", color: "var(--muted)", border: "none" },
  ".cm-panels, .cm-tooltip": { background: "var(--panel)", color: "var(--ink)" },
  ".cm-tooltip": { border: "1px solid var(--edge)", maxWidth: "60ch" },
  ".cm-panel .cm-button, .cm-panel .cm-textfield": control,
  ".cm-panel.cm-search [name=close]": { color: "inherit" },
  ".cm-searchMatch": { background: "var(--found)" },
  ".cm-searchMatch-selected": { background: "var(--found)", outline: "1px solid var(--ink)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--rule)" },
});

// Ctrl+Enter runs the program, wherever the focus is.
const keys = defaultKeymap.filter(({ key }) => key !== "Mod-Enter");

// Where Chromium types over highlighted text itself, it copies the colour into a style attribute,
// which the Content-Security-Policy forbids.
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { readOnly, selection } = view.state;
    if (inputType !== "insertText" || data === null || selection.main.empty) return false;
    const typed = { userEvent: "input.type", scrollIntoView: true };
    if (!readOnly) view.dispatch(view.state.replaceSelection(data), typed);
    return true;
  },
});

export const readOnly = EditorState.readOnly.of(true);

export function editorState(doc: string, label: string, extensions: Extension): EditorState {
  return EditorState.create({
    doc,
    extensions: [
      lineNumbers(),
      history(),
      typeOverSelection,
      bracketMatching(),
      syntaxHighlighting(colours),
      keymap.of([...keys, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      extensions,
      theme,
    ],
  });
}

/** What each state had become when its editor was last put away. */
const resumed = new WeakMap<EditorState, EditorState>();

interface Props {
  /** A new state replaces the text, the extensions and the history. An old one resumes. */
  state: EditorState;
  /** Called for each new state; may return what undoes its work. */
  connect?: (view: EditorView) => undefined | (() => void);
}

export function Editor({ state, connect }: Props) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = host.current as HTMLDivElement;
    // In a shadow root CodeMirror styles itself by a constructed sheet. Anywhere else it adds a
    // <style>, which the Content-Security-Policy forbids.
    const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    const view = new EditorView({ state: resumed.get(state) ?? state, parent: root, root });
    const disconnect = connect?.(view);
    return () => {
      disconnect?.();
      resumed.set(state, view.state);
      view.destroy();
    };
  }, [state]);
  return <div class="editor" ref={host} />;
}
