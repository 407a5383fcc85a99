// One kernel's WGSL, which can be edited, and what the browser and a run make of the edit.

import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import type { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { computed, useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Kernel } from "../../runtime.js";
import type { Diagnostic } from "../compiler/index.ts";
import { markOf, offsetOf } from "../editor/diagnostics.ts";
import { Editor, editorState, readOnly } from "../editor/editor.tsx";
import { wgsl } from "../editor/languages.ts";
import { connect, hasAdapter } from "../state/device.ts";
import { editKernel, editOf, kernelEdits, replaceEdit } from "../state/kernel-edits.ts";
import { chosenKernel } from "../state/pointing.ts";
import { opening } from "../state/workspace.ts";
import type { KernelEdit } from "../storage/work.ts";
import { Switch } from "./compiler-view.tsx";
import { usingCode } from "./lazy.tsx";

const TYPING_PAUSE_MS = 200;
const comparing = usingCode(() => import("./edit-contest.tsx"));

/** By the compiler's code, each editor of this opening and its text: undo outlasts the view. */
const editors = computed(() => {
  opening.value;
  return new Map<string, { state: EditorState; text: string }>();
});

function editorFor(name: string, original: string, text: string): EditorState {
  const known = editors.value.get(original);
  if (known?.text === text) return known.state;
  const saving = EditorView.updateListener.of(({ docChanged, state }) => {
    if (!docChanged) return;
    editor.text = state.doc.toString();
    editKernel(name, original, editor.text);
  });
  const editor = { text, state: editorState(text, "Kernel code", [wgsl, saving]) };
  editors.value.set(original, editor);
  return editor.state;
}

/** The browser's own verdict on some WGSL. Nothing runs. */
async function problemsOf(code: string): Promise<Diagnostic[]> {
  const device = await connect();
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const [{ messages }] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
  return messages
    .filter(({ type }) => type !== "info")
    .map(({ type, message, lineNum, linePos }) => ({
      severity: type as Diagnostic["severity"],
      message: message.trim(),
      line: lineNum || 1,
      column: linePos || 1,
    }));
}

export function KernelCode({ kernel, index }: { kernel: Kernel; index: number }) {
  const edit = editOf(kernel, kernelEdits.value);
  const original = edit?.original ?? kernel.wgsl;
  const state = editorFor(kernel.name, original, edit?.wgsl ?? original);
  const view = useRef<EditorView | null>(null);
  const checked = useSignal({ code: "", problems: [] as Diagnostic[] });
  const code = edit?.enabled && hasAdapter.value ? edit.wgsl : "";
  const problems = checked.value.code === code ? checked.value.problems : [];
  useEffect(() => {
    if (!code) return undefined;
    const check = async () => {
      checked.value = { code, problems: await problemsOf(code).catch(() => []) };
    };
    const timer = setTimeout(check, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [code]);
  useEffect(() => {
    const editor = view.current as EditorView;
    editor.dispatch(
      setDiagnostics(
        editor.state,
        problems.map((x) => markOf(editor.state.doc, x)),
      ),
    );
  }, [state, code, checked.value]);

  const goTo = ({ line, column }: Diagnostic) => {
    const editor = view.current as EditorView;
    editor.dispatch({
      selection: { anchor: offsetOf(editor.state.doc, line, column) },
      scrollIntoView: true,
    });
    editor.focus();
  };
  const revert = () =>
    view.current?.dispatch({
      changes: { from: 0, to: view.current.state.doc.length, insert: original },
      annotations: isolateHistory.of("full"),
    });
  const remember = (editor: EditorView): undefined => {
    view.current = editor;
  };
  const Contest = comparing.code.value?.EditContest;
  return (
    <>
      <div class="toolbar editing">
        {edit ? (
          <>
            <Switch
              label="Run this edit"
              checked={edit.enabled}
              set={(enabled) => replaceEdit(original, { ...edit, enabled })}
            />
            <button
              type="button"
              disabled={!edit.enabled}
              title="Run and time both the edit and the compiler's own kernel"
              onClick={() => comparing.use(({ compareEdits }) => compareEdits())}
            >
              Compare with the compiler's
            </button>
            <button type="button" title="Undo brings the edit back" onClick={revert}>
              Revert
            </button>
          </>
        ) : (
          <span class="muted">You can edit this code, and Run will use it.</span>
        )}
      </div>
      {Contest && edit?.enabled && <Contest kernel={index} />}
      <Editor state={state} connect={remember} />
      <div class="problems" id="kernel-problems" aria-live="polite">
        {problems.map((problem) => (
          <p class={problem.severity} key={`${problem.line}:${problem.column}:${problem.message}`}>
            <button type="button" class="link" onClick={() => goTo(problem)}>
              Line {problem.line}:{problem.column}
            </button>{" "}
            <b>{problem.severity}:</b> {problem.message}
          </p>
        ))}
      </div>
    </>
  );
}

/** An edit whose kernel the compiler no longer writes. */
export function StrandedEdit({ edit, kernels }: { edit: KernelEdit; kernels: Kernel[] }) {
  const state = useMemo(() => editorState(edit.wgsl, "Kernel code", [readOnly, wgsl]), [edit.wgsl]);
  const free = kernels.filter((kernel) => !editOf(kernel, kernelEdits.value));
  const heir = free.find(({ name }) => name === edit.name) ?? (free.length === 1 ? free[0] : null);
  const adopt = (kernel: Kernel) => {
    replaceEdit(edit.original, { ...edit, name: kernel.name, original: kernel.wgsl });
    chosenKernel.value = kernels.indexOf(kernel);
  };
  const remove = () => {
    if (confirm("Delete this edit? This cannot be undone.")) replaceEdit(edit.original, null);
  };
  return (
    <>
      <div class="toolbar outdated">
        <span>
          The compiler no longer writes the kernel that this edit changed, so it does not run. It
          comes back into use with that kernel.
        </span>
        {heir && (
          <button type="button" onClick={() => adopt(heir)}>
            Use it for {heir.name}
          </button>
        )}
        <button type="button" onClick={remove}>
          Delete the edit
        </button>
      </div>
      <Editor state={state} />
    </>
  );
}
