// What the page has to say: notices and progress at the top, times at the bottom.

import { browserCompilerState } from "../compiler/index.ts";
import { byteSize, duration } from "../figures.ts";
import { fileProgress } from "../files/opening.ts";
import { cancelCompile, compileTime, compiling } from "../state/compilation.ts";
import { adapterName } from "../state/device.ts";
import { engine } from "../state/engine.ts";
import { activity, results } from "../state/execution.ts";
import { loading } from "../state/loaded-module.ts";
import { dismiss, type Notice, notices } from "../state/notices.ts";
import { place } from "../state/place.ts";

function NoticeBar({ topic, severity, text, actions = {}, link }: Notice) {
  return (
    <div class={`notice ${severity}`} role={severity === "error" ? "alert" : "status"}>
      <span>{text}</span>
      {link && (
        <input aria-label="Link" readOnly value={link} onFocus={(e) => e.currentTarget.select()} />
      )}
      {Object.entries(actions).map(([name, act]) => (
        <button
          type="button"
          key={name}
          onClick={() => {
            dismiss(topic);
            act();
          }}
        >
          {name}
        </button>
      ))}
      <button type="button" class="close end" aria-label="Dismiss" onClick={() => dismiss(topic)}>
        ×
      </button>
    </div>
  );
}

export function Notices() {
  const opening = fileProgress.value;
  return (
    <div id="notices">
      {notices.value.map((notice) => (
        <NoticeBar key={notice.topic} {...notice} />
      ))}
      {opening && (
        <label class="notice info">
          Opening {opening.name}
          <progress value={opening.fraction || undefined} />
        </label>
      )}
    </div>
  );
}

function PyodideProgress() {
  const state = browserCompilerState.value;
  if (place.value !== "browser") return null;
  if (state.phase === "downloading") {
    return (
      <label class="field">
        Fetching Python, {byteSize(state.total)}
        <progress value={state.loaded} max={state.total} />
      </label>
    );
  }
  if (state.phase !== "starting") return null;
  return (
    <label class="field">
      Starting Python
      <progress />
    </label>
  );
}

function Time({ name, milliseconds }: { name: string; milliseconds?: number | null }) {
  return (
    <span>
      <span class="muted">{name}</span> {milliseconds == null ? "–" : duration(milliseconds)}{" "}
    </span>
  );
}

export function StatusBar() {
  const { times, step } = results.value ?? {};
  const waiting = compiling.value ? "Compiling" : loading.value && "Building shaders";
  const doing = waiting || activity.value;
  return (
    <footer>
      <span class="times" id="times">
        <Time name="compile" milliseconds={compileTime.value} />
        <Time name="run" milliseconds={times?.run} />
        <Time name="read-back" milliseconds={times?.readBack} />
        {step && (
          <span>
            <span class="muted">step</span> {step}
          </span>
        )}
      </span>
      <PyodideProgress />
      <span id="activity">{doing && `${doing}…`}</span>
      {compiling.value && (
        <button type="button" class="link" onClick={cancelCompile}>
          Cancel
        </button>
      )}
      <span class="muted end adapter">
        {engine.value === "cpu" ? "CPU engine" : adapterName.value}
      </span>
    </footer>
  );
}
