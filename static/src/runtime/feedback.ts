// Runs a function again and again, with some results as its next arguments.

import type { DeviceTensor, Module, Tensor } from "../../runtime.js";
import type { CpuModule } from "../cpu/module.ts";

export interface Link {
  result: number;
  argument: number;
}

function fedBack<Result>(inputs: Tensor[], results: Result[], links: Link[]) {
  return inputs.map((input, k) => {
    const link = links.find(({ argument }) => argument === k);
    return (link && results[link.result]) ?? input;
  });
}

/** The state of an animation in the CPU engine. */
export class HostFeedback {
  #results: Tensor[] = [];

  constructor(
    readonly module: CpuModule,
    readonly links: Link[],
  ) {}

  async advance(inputs: Tensor[], steps = 1, signal?: AbortSignal): Promise<Tensor[]> {
    for (let step = 0; step < steps; step++) {
      this.#results = await this.module.run(fedBack(inputs, this.#results, this.links), { signal });
    }
    return this.#results;
  }

  reset(): void {
    this.#results = [];
  }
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
      const results = await this.module.call(fedBack(inputs, this.#results, this.links), {
        signal,
      });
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
