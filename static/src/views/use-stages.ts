// The IR after each pass. It is large, so it is asked for only while a view shows it.

import { useSignal, useSignalEffect } from "@preact/signals";
import type { Stage } from "../compiler/index.ts";
import { built, isAbandoned } from "../state/compilation.ts";
import { messageOf } from "../state/notices.ts";

/** The stages; else why there are none; else null while the first are on their way. */
export function useStages(): Stage[] | string | null {
  const stages = useSignal<Stage[] | string | null>(null);
  useSignalEffect(() => {
    if (!built.value) stages.value = null;
    else if (isAbandoned.value && !stages.peek()) stages.value = "The IR was not printed.";
    if (!built.value || isAbandoned.value) return;
    // Of the Program that is shown: the present goal may be one that never ends.
    const { compiler, request } = built.value.goal;
    const controller = new AbortController();
    const show = (found: Stage[] | string) => {
      if (!controller.signal.aborted) stages.value = found;
    };
    compiler.compile({ ...request, stages: true, values: false }, controller.signal).then(
      (answer) => show(answer.stages?.length ? answer.stages : answer.diagnostics[0].message),
      (error) => show(messageOf(error)),
    );
    return () => controller.abort();
  });
  return stages.value;
}
