// Calls a sample's training step again and again. Its weights and its optimiser's state are the
// module's mutable globals, so only each loss leaves the GPU, and a later Run uses what it learned.

import { signal } from "@preact/signals";
import type { Module } from "../../runtime.js";
import type { Training } from "../compiler/index.ts";
import { perform, showResults } from "./execution.ts";
import { gpuModuleFor } from "./loaded-module.ts";
import type { Answer } from "./snapshot.ts";

const STEPS_PER_READ = 10;

/** The loss of each step that one loaded module has taken. */
export const history = signal<(Answer & { module: Module; losses: number[] }) | null>(null);

export function train({ function: name, steps }: Training): Promise<void> {
  return perform("Training", async ({ nextJob, signal }) => {
    const job = await nextJob();
    const module = await gpuModuleFor(job);
    let losses = history.value?.module === module ? history.value.losses : [];
    for (let done = 0; done < steps; done += STEPS_PER_READ) {
      const results = [];
      try {
        for (let k = 0; k < STEPS_PER_READ; k++) {
          results.push(await module.call([], { function: name, signal }));
        }
        const read = await module.read(
          results.map(([loss]) => loss),
          { signal },
        );
        losses = [...losses, ...read.map(({ data }) => Number(data[0]))];
      } finally {
        for (const result of results.flat()) result.destroy();
      }
      history.value = { of: job.of, module, losses };
      // The pad stays live: what is on it is read with the weights so far.
      const now = await nextJob();
      if (now.program !== job.program) return;
      showResults(now, module, await module.run(now.inputs(), { signal }));
    }
  });
}
