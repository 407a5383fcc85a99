// The Tune button's task. Stop keeps the winners so far, each of which was timed and checked.

import { signal } from "@preact/signals";
import { Tuner, type Tuning } from "../runtime/tuner.ts";
import { perform } from "./execution.ts";
import { loadOptions } from "./job.ts";
import { type Answer, snapshot, whileCurrent } from "./snapshot.ts";
import { keepWinners } from "./winners.ts";

export interface TuningReport extends Answer {
  trial: number;
  count: number;
  /** How many times as fast the heavy kernels have become, and how many of them changed. */
  gain: number;
  changed: number;
  isOver: boolean;
}

const lastReport = signal<TuningReport | null>(null);
export const tuningReport = whileCurrent(lastReport);

export function tune(): Promise<void> {
  return perform("Tuning", async ({ nextJob, signal }) => {
    const job = await nextJob();
    const { request, compiler } = job.goal;
    const compile = async (tuning: Tuning) => {
      const { program, diagnostics } = await compiler.compile(
        { ...request, values: false, tuning },
        signal,
      );
      if (!program) throw new Error(`A candidate does not compile: ${diagnostics[0].message}`);
      return program;
    };
    const tuner = new Tuner(compile, job.inputs(), await loadOptions(job));
    const report = (trial: number, isOver = false) => {
      const [{ count, gain }, changed] = [tuner, Object.keys(tuner.winners).length];
      lastReport.value = {
        of: isOver ? { ...job.of, tuning: snapshot.value.tuning } : job.of,
        trial,
        count,
        gain,
        changed,
        isOver,
      };
    };
    let done = 0;
    try {
      await tuner.start();
      report(done);
      for await (done of tuner.trials()) report(done);
      await tuner.finish();
    } finally {
      if (done) keepWinners([...tuner.defaults.keys()], tuner.winners);
      report(done, true);
    }
  });
}
