// Completion and hover for MLIR. The ops are those of the compiler's tables, and the values those
// that it read.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";
import type { OpReference } from "../compiler/index.ts";
import { goToDefinition, knownValues, valueAt, valueNavigation } from "./values.ts";

export { learnValues } from "./values.ts";

/** The parts of an example that the writer will replace. Those of one text change together. */
const FIELD = /%\w+|@\w+|(?:tensor|vector|memref|complex)<\w+>|\b[if](?:8|16|32|64)\b/g;
const SHORT_NAMES: Record<string, string> = { return: "func.return", call: "func.call" };

function opCompletion({ name, meaning, example }: OpReference): Completion {
  const completion = { label: name, info: meaning, detail: example.split("\n")[0] };
  if (!example) return completion;
  const fields = example.replace(FIELD, (text) => `\${${text}}`).replace(/\n {2}/g, "\n\t");
  return snippetCompletion(`${name}${fields.startsWith("()") ? "" : " "}${fields}\${}`, completion);
}

const isInComment = ({ state, pos }: CompletionContext) =>
  state.sliceDoc(state.doc.lineAt(pos).from, pos).includes("//");

function completeValue(context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const word = context.matchBefore(/%[\w$.#-]*/);
  // A name at the start of a line is being defined.
  if (!word || context.matchBefore(/^\s*%[\w$.#-]*/) || isInComment(context)) return null;
  const options = state
    .field(knownValues)
    .filter(({ scope: [from, to] }) => from < word.from && pos <= to)
    .map(({ name, type }, k, all) => ({ label: name, detail: type, boost: (50 * k) / all.length }));
  return { from: word.from, options, validFor: /^%[\w$.#-]*$/ };
}

function opCompleter(ops: OpReference[]) {
  const options = ops.map(opCompletion);
  const namesAlone = ops.map(({ name, meaning }) => ({ label: name, info: meaning }));
  return (context: CompletionContext): CompletionResult | null => {
    const { state, pos, explicit } = context;
    const word = context.matchBefore(/[\w.]*/) as { from: number; text: string };
    const line = state.doc.lineAt(pos);
    const startsOp = /^\s*(%[^=]*=\s*)?$/.test(state.sliceDoc(line.from, word.from));
    if (!startsOp || (!explicit && word.text.length < 2)) return null;
    // The name of an op that has its operands already is only replaced.
    const rest = state.sliceDoc(pos, line.to);
    const to = pos + (/^[\w.]*/.exec(rest) as RegExpExecArray)[0].length;
    const isAlone = state.sliceDoc(to, line.to).trim() === "";
    return { from: word.from, options: isAlone ? options : namesAlone, validFor: /^[\w.]*$/ };
  };
}

function element(tag: string, text: string, onclick?: () => void): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, onclick });
}

function tooltip(from: number, to: number, ...parts: HTMLElement[]): Tooltip {
  const dom = Object.assign(document.createElement("div"), { className: "cm-meaning" });
  dom.append(...parts);
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}

function opNameAt({ doc }: EditorState, position: number) {
  const { from, text } = doc.lineAt(position);
  for (const { 0: name, index } of text
    .replace(/\/\/.*/, "")
    .matchAll(/(?<![%@#!\w.])[a-z][\w.]*/g)) {
    const [start, end] = [from + index, from + index + name.length];
    if (start <= position && position <= end)
      return { name: SHORT_NAMES[name] ?? name, start, end };
  }
  return undefined;
}

const theme = EditorView.theme({
  ".cm-meaning": { padding: "4px 8px", font: "12.5px/1.45 system-ui, sans-serif" },
  ".cm-meaning code": { display: "block", fontFamily: "var(--mono)" },
  ".cm-meaning button": {
    font: "inherit",
    color: "var(--accent)",
    background: "none",
    border: "none",
    padding: "0 10px 0 0",
    textDecoration: "underline",
    cursor: "pointer",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    fontFamily: "var(--mono)",
    maxWidth: "min(46ch, 90vw)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--chosen)",
    boxShadow: "inset 3px 0 var(--accent)",
    color: "inherit",
  },
  ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal" },
  ".cm-tooltip.cm-completionInfo": { font: "12.5px/1.45 system-ui, sans-serif" },
  ".cm-snippetField": { background: "var(--lit)" },
});

/** `seeValue` shows the tensor of the value that the cursor is in. */
export function assistance(ops: OpReference[], seeValue: () => void): Extension {
  const meanings = new Map(ops.map(({ name, meaning }) => [name, meaning]));
  const hover = hoverTooltip(
    (view, position) => {
      const found = valueAt(view.state, position);
      if (found) {
        const { value, from, to } = found;
        const see = () => {
          view.focus();
          view.dispatch({ selection: { anchor: from + 1 }, effects: closeHoverTooltips });
          seeValue();
        };
        const { number } = view.state.doc.lineAt(value.mentions[0]);
        return tooltip(
          from,
          to,
          element("code", `${value.name} : ${value.type}`),
          element("button", "See its tensor", see),
          element("button", `Defined on line ${number}`, () => goToDefinition(view, from)),
        );
      }
      const op = opNameAt(view.state, position);
      const meaning = meanings.get(op?.name ?? "");
      if (!op || !meaning) return null;
      return tooltip(op.start, op.end, element("code", op.name), element("span", meaning));
    },
    { hideOnChange: true },
  );
  const explain = (view: EditorView) => {
    activateHover(view, view.state.selection.main.head, 1, {
      tooltip: hover,
      until: (change) => change.docChanged || Boolean(change.selection),
    });
    return true;
  };
  return [
    valueNavigation,
    autocompletion({ override: [completeValue, opCompleter(ops)], icons: false }),
    hover,
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "F1", run: explain },
    ]),
    theme,
  ];
}
