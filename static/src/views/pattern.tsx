// The "Your pass" tab: a rewrite pattern in Python, which runs only after a press of Apply.

import { StreamLanguage } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { EditorView } from "@codemirror/view";
import { computed } from "@preact/signals";
import { passNames } from "../compiler/index.ts";
import { Editor, editorState } from "../editor/editor.tsx";
import { appliedPattern, approved } from "../state/approval.ts";
import { currentReply, isAbandoned } from "../state/compilation.ts";
import { draftId } from "../state/drafts.ts";
import { results, run } from "../state/execution.ts";
import { compileIn } from "../state/place.ts";
import { tab } from "../state/pointing.ts";
import { isOutdated } from "../state/snapshot.ts";
import { edit, opening, work } from "../state/workspace.ts";
import type { Pattern } from "../storage/work.ts";
import { Abandoned } from "./compiler-view.tsx";
import { StageDiff } from "./stage-diff.tsx";
import { TextBlock } from "./text-block.tsx";
import { useStages } from "./use-stages.ts";

const STARTER: Pattern = {
  after: "read",
  code: `from xdsl.pattern_rewriter import RewritePattern


class MyPattern(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        print(op.name)
`,
};

const currentPattern = () => work.peek().pattern ?? STARTER;
const change = (changes: Partial<Pattern>) =>
  edit({ pattern: { ...currentPattern(), ...changes } });

const extensions = [
  StreamLanguage.define(python),
  EditorView.updateListener.of(({ docChanged, state }) => {
    if (docChanged) change({ code: state.doc.toString() });
  }),
];

/** One for each opening, so that its history outlasts a change of tab. */
const editorOfOpening = computed(() => {
  opening.value;
  return editorState(currentPattern().code, "Pattern", extensions);
});

function apply(): void {
  compileIn("browser");
  if (!work.value.pattern || draftId.value) change({});
  approved.value = work.value.pattern;
  run();
}

function Diff({ after }: { after: string }) {
  const stages = useStages();
  if (!Array.isArray(stages)) return <p class="empty">{stages ?? "Printing the IR…"}</p>;
  const at = stages.findIndex(({ name }) => name === after);
  const [before, rewritten] = [stages[at]?.ir, stages[at + 1]?.ir];
  if (before === rewritten) return <p class="empty">The pattern changed nothing.</p>;
  return <StageDiff before={before} after={rewritten} />;
}

function Outcome({ after }: { after: string }) {
  if (isAbandoned.value) return <Abandoned />;
  const { pattern, program, diagnostics } = currentReply.value ?? {};
  if (!pattern) return <p class="empty">Applying…</p>;
  const errors = pattern.error ? [] : diagnostics?.filter(({ severity }) => severity === "error");
  return (
    <>
      {pattern.error && (
        <p class="failure" role="alert">
          Line {pattern.error.line} of the pattern: {pattern.error.message}
        </p>
      )}
      {errors?.map(({ line, message }) => (
        <p class="failure" role="alert" key={`${line}:${message}`}>
          With the pattern applied, line {line} of the source fails: {message}
        </p>
      ))}
      {pattern.output && <TextBlock>{pattern.output}</TextBlock>}
      {program && (
        <>
          <div class="toolbar">
            <b>What it changed</b>
            <button type="button" class="link end" onClick={() => (tab.value = "WGSL")}>
              See the new WGSL
            </button>
          </div>
          <Diff after={after} />
          {results.value && !isOutdated(results.value) && (
            <TextBlock>{results.value.text}</TextBlock>
          )}
        </>
      )}
    </>
  );
}

export default function PatternEditor() {
  const { from, work: opened } = opening.value;
  const { after } = work.value.pattern ?? STARTER;
  const applied = appliedPattern.value;
  return (
    <>
      {from === "link" && opened.pattern && (
        <p class="outdated">
          This Python came in the link. Read it before you press Apply: nothing runs until then.
        </p>
      )}
      <div class="toolbar">
        <label>
          After
          <select value={after} onChange={(e) => change({ after: e.currentTarget.value })}>
            {[...new Set(["read", ...passNames, after])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <button type="button" class="primary" onClick={apply}>
          Apply
        </button>
        {applied && (
          <button type="button" onClick={() => (approved.value = null)}>
            Remove
          </button>
        )}
        <span class="muted">
          One xDSL RewritePattern. It runs in this tab, never on the server.
        </span>
      </div>
      <div class="pattern">
        <Editor state={editorOfOpening.value} />
      </div>
      {applied && <Outcome after={applied.after} />}
    </>
  );
}
