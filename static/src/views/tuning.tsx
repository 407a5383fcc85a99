// How far tuning has come, and what it gained.

import { counted, rounded } from "../figures.ts";
import { tuningReport } from "../state/tuning.ts";

export function TuningProgress() {
  if (!tuningReport.value) return null;
  const { trial, count, gain, changed, isOver } = tuningReport.value;
  const gained = `${counted(changed, "kernel")} changed, and the heavy kernels are ${rounded(gain, 3)} times as fast`;
  const outcome = changed ? gained : "no candidate has beaten the default";
  return (
    <p class="row" id="tuning" role="status">
      {!isOver && <progress aria-label="Tuning" value={trial} max={count} />}
      After {trial} of {counted(count, "trial")}, {outcome}.
      {isOver && changed > 0 && " This browser keeps the winners, and Download uses them."}
    </p>
  );
}
