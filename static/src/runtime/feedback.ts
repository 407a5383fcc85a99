// Runs a function again and again, with some results as its next arguments.

import type { DeviceTensor, Module, Tensor } from "../../runtime.js";

export interface Link {
  result: number;
  argument: number;
}

/** The state of an animation: the last call's results, which stay on the device. */
export class Feedback {
  #results: DeviceTensor[] = [];

  constructor(
    readonly module: Module,
    readonly links: Link[],
  ) {}

  /**
   * Makes `steps` calls and reads back the last one's results. `inputs` gives the linked arguments
   * their first values, and the others their present ones.
   */
  async advance(inputs: Tensor[], steps = 1, signal?: AbortSignal): Promise<Tensor[]> {
    for (let step = 0; step < steps; step++) {
      const current = inputs.map((input, k) => {
        const link = this.links.find(({ argument }) => argument === k);
        return (link && this.#results[link.result]) ?? input;
      });
      const results = await this.module.call(current, { signal });
      this.reset();
      this.#results = results;
    }
    return this.module.read(this.#results, { signal });
  }

  /** Frees the state. A later `advance` starts again from its `inputs`. */
  reset(): void {
    for (const tensor of this.#results.splice(0)) tensor.destroy();
  }
}
