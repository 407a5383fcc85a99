// A built-in sample that is cheap runs as it opens. Nothing else ever runs unasked.

import { effect, untracked } from "@preact/signals";
import { dispatches, type Program } from "../../runtime.js";
import { neededWeights } from "./checkpoint.ts";
import { draftId } from "./drafts.ts";
import { activity, failure, results, run } from "./execution.ts";
import { currentCompile } from "./job.ts";
import { opening } from "./workspace.ts";

/** A second or so of a software adapter, or of the CPU engine. */
const MOST_OPERATIONS = 1e8;
const MOST_KERNELS = 40;

function isCheap(program: Program): boolean {
  const work = dispatches(program.commands).map(({ flops }) => Number(flops) || 0);
  return (
    !neededWeights(program).length &&
    program.kernels.length <= MOST_KERNELS &&
    work.reduce((sum, flops) => sum + flops, 0) <= MOST_OPERATIONS
  );
}

export function runCheapSamples(): void {
  let tried: unknown;
  effect(() => {
    const [opened, compiled] = [opening.value, currentCompile.value];
    if (!compiled || opened === tried) return;
    tried = opened;
    untracked(() => {
      const isUntouched = !draftId.value && !activity.value && !results.value && !failure.value;
      if (opened.isAsBuiltIn && isUntouched && isCheap(compiled.program)) run();
    });
  });
}
