// Lights whole lines: those of the source that a kernel came from.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const lit = Decoration.line({ class: "cm-lit" });

export const lightLines = StateEffect.define<readonly number[]>();

export const litLines = [
  StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { effects, changes, newDoc }) {
      const lines = effects.find((effect) => effect.is(lightLines))?.value as number[] | undefined;
      if (!lines) return marks.map(changes);
      const present = lines.filter((line) => line >= 1 && line <= newDoc.lines);
      return Decoration.set(
        present.map((line) => lit.range(newDoc.line(line).from)),
        true,
      );
    },
    provide: (field) => EditorView.decorations.from(field),
  }),
  EditorView.theme({
    ".cm-lit": { background: "var(--lit)", boxShadow: "inset 2px 0 var(--accent)" },
  }),
];
