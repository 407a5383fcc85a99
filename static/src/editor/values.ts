// What the editor knows of the source's values: the compiler's last word on them, moved along with
// each edit since. It lights a value's uses, and goes to its definition.

import {
  type ChangeDesc,
  type EditorState,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import type { LineAndColumn, SourceValue } from "../compiler/index.ts";

/** A value, with offsets for its places. The first mention is its definition. */
export interface KnownValue {
  name: string;
  type: string;
  mentions: number[];
  scope: [from: number, to: number];
}

/** `readTo` is where a syntax error stopped the compiler: what was known beyond it is kept. */
export const learnValues = StateEffect.define<{ values: SourceValue[]; readTo?: LineAndColumn }>();

/** The compiler counts characters, and the editor UTF-16 units. */
function offsetIn(doc: Text, [number, column]: LineAndColumn): number {
  const { from, text } = doc.line(Math.min(number, doc.lines));
  const isPlain = !/[\ud800-\udbff]/.test(text);
  return (
    from +
    (isPlain ? Math.min(column - 1, text.length) : [...text].slice(0, column - 1).join("").length)
  );
}

const moved = (value: KnownValue, changes: ChangeDesc): KnownValue => ({
  ...value,
  mentions: value.mentions.map((at) => changes.mapPos(at, 1)),
  scope: [changes.mapPos(value.scope[0], -1), changes.mapPos(value.scope[1], 1)],
});

export const knownValues = StateField.define<KnownValue[]>({
  create: () => [],
  update(old, { changes, effects, newDoc }) {
    const known = changes.empty ? old : old.map((value) => moved(value, changes));
    const lesson = effects.find((effect) => effect.is(learnValues));
    if (!lesson?.is(learnValues)) return known;
    const { values, readTo } = lesson.value;
    const at = (place: LineAndColumn) => offsetIn(newDoc, place);
    const read = values.map(
      (value): KnownValue => ({
        name: value.name,
        type: value.type,
        mentions: [value.at, ...value.uses].map(at),
        // Text that is typed just after the defining op is in scope too.
        scope: [Math.min(at(value.since), newDoc.lineAt(at(value.at)).to), at(value.until)],
      }),
    );
    const isUnread = ({ name, mentions: [from] }: KnownValue) =>
      readTo && from > at(readTo) && newDoc.sliceString(from, from + name.length) === name;
    return [...read, ...known.filter(isUnread)];
  },
});

/** How far a mention goes. `%a#1` is defined by an `%a`, and `%a` may be used as `%a#0`. */
function mentionEnd(doc: Text, from: number): number {
  return from + (/^%[\w$.-]+(#\d+)?/.exec(doc.sliceString(from, from + 200))?.[0].length ?? 0);
}

export function valueAt(state: EditorState, position: number) {
  const { doc } = state;
  for (const value of state.field(knownValues)) {
    const from = value.mentions.find(
      (at) =>
        at <= position && position <= at + value.name.length + 2 && position <= mentionEnd(doc, at),
    );
    if (from !== undefined) return { value, from, to: mentionEnd(doc, from) };
  }
  return undefined;
}

const mention = Decoration.mark({ class: "cm-mention" });

const litMentions = EditorView.decorations.compute([knownValues, "selection"], (state) => {
  const mentions = valueAt(state, state.selection.main.head)?.value.mentions ?? [];
  const spans = mentions.map((from) => [from, mentionEnd(state.doc, from)]);
  const marks = spans.flatMap(([from, to]) => (to > from ? mention.range(from, to) : []));
  return Decoration.set(marks, true);
});

export function goToDefinition(view: EditorView, position: number | null): boolean {
  const anchor = valueAt(view.state, position ?? -1)?.value.mentions[0];
  if (anchor === undefined) return false;
  view.dispatch({ selection: { anchor }, scrollIntoView: true });
  view.focus();
  return true;
}

export const valueNavigation = [
  knownValues,
  litMentions,
  keymap.of(
    ["F12", "Alt-."].map((key) => ({
      key,
      run: (view) => goToDefinition(view, view.state.selection.main.head),
    })),
  ),
  EditorView.domEventHandlers({
    mousedown: (event, view) =>
      (event.ctrlKey || event.metaKey) && goToDefinition(view, view.posAtCoords(event)),
  }),
  EditorView.theme({ ".cm-mention": { background: "var(--chosen)", borderRadius: "2px" } }),
];
