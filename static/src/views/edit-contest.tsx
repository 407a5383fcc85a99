// Whether the edited kernels give the compiler's results, and the times of one and of its original.

import { duration } from "../figures.ts";
import { everyDispatch } from "../runtime/inspect.ts";
import { type Profile, totalMicroseconds } from "../runtime/profile.ts";
import { editContest } from "../state/comparing.ts";
import { program } from "../state/compilation.ts";
import { Agreements, allAgree } from "./agreements.tsx";

export { compareEdits } from "../state/comparing.ts";

export function EditContest({ kernel }: { kernel: number }) {
  if (!editContest.value || !program.value) return null;
  const { results, profiles } = editContest.value;
  const all = everyDispatch(program.value);
  const time = ({ times }: Profile) => {
    const own = [...times].flatMap(([number, x]) => (all[number]?.kernel === kernel ? x : []));
    const spread = Math.round(100 * Math.max(0, ...own.map((x) => x.spread)));
    return own.length ? `${duration(totalMicroseconds(own) / 1000)} ±${spread}%` : "not run";
  };
  const agrees = allAgree(results ?? []);
  return (
    <div class={agrees ? "finding passed" : "finding"} id="contest" role="status">
      <b>The results {agrees ? "still match" : "differ from"} those of the compiler's kernel.</b>
      <Agreements results={results ?? []} />
      <span class="muted">The compiler's</span> {time(profiles[0])}{" "}
      <span class="muted">· yours</span> {time(profiles[1])}
    </div>
  );
}
