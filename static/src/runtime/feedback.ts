// Runs a function again and again, with some results as its next arguments.

import { deviceBytes, dispatches, evaluate, type Module, reserve } from "../../runtime.js";
import type { Argument, Program, Tensor, Work } from "./program.ts";

export interface Link {
  result: number;
  argument: number;
}

/** Whether the host needs an argument's value, to make push constants or sizes of it. */
function isNeededByHost(program: Program, argument: number): boolean {
  const words = dispatches(program.commands).flatMap((dispatch) => dispatch.push_constants);
  return (
    words.some((word) => "input" in word && word.input === argument) ||
    program.sizes.some(({ input, axis }) => input === argument && axis === null)
  );
}

/** The state of an animation. Fed-back tensors stay on the device; only scalars visit the host. */
export class Feedback {
  #carried = new Map<number, Argument>();
  #links: (Link & { viaHost: boolean })[];

  constructor(
    readonly module: Module,
    links: Link[],
  ) {
    this.#links = links.map((link) => ({
      ...link,
      viaHost: isNeededByHost(module.program, link.argument),
    }));
  }

  /**
   * Makes `steps` calls and reads back the last one's results. `inputs` gives the linked arguments
   * their first values, and the others their present ones.
   */
  advance(inputs: Tensor[], steps = 1, signal?: AbortSignal): Promise<Tensor[]> {
    const step: Work = async (recorder) => {
      const { module } = this;
      const current = inputs.map((input, k) => this.#carried.get(k) ?? input);
      const plan = await module.record(recorder, current);
      for (const { result, argument, viaHost } of this.#links) {
        const stored = module.program.outputs[result];
        if (viaHost) {
          this.#carried.set(argument, (await recorder.tensors(plan, [stored]))[0]);
          continue;
        }
        // A buffer of our own, since the next call may overwrite a result before it reads this.
        const shape = stored.shape.map((extent) => evaluate(extent, plan.sizes));
        const bytes = deviceBytes(shape, stored.dtype);
        const old = this.#carried.get(argument);
        // Recorded work still reads the old buffer, which a change of size destroys.
        if (old && String(old.shape) !== String(shape)) recorder.submit();
        const buffer = recorder.checked(() => reserve(module.device, bytes, old?.buffer));
        recorder.copy(plan.buffers[stored.buffer], buffer, bytes);
        this.#carried.set(argument, { shape, dtype: stored.dtype, buffer });
      }
      return plan;
    };
    const work: Work = async (recorder) => {
      for (let left = steps; left > 1; left--) {
        await step(recorder);
        // The next step's uploads go to the queue at once, and must follow this one's work.
        recorder.submit();
      }
      return step(recorder);
    };
    return this.module.run(inputs, { signal, work });
  }

  /** Frees the state. A later `advance` starts again from its `inputs`. */
  reset(): void {
    for (const { buffer } of this.#carried.values()) buffer?.destroy();
    this.#carried.clear();
  }
}
