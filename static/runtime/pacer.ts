// Says where to cut a long run into submits, from how fast the device has proved to be.
//
// Windows resets a driver that is busy with one submit for two seconds, and nothing can stop a
// submit once it is made. So each should take a fraction of a second, and no more than two wait.

import { nothing } from "./errors.ts";

const TARGET_MILLISECONDS = 200;
/** In flops. A software adapter does the first in time, and a laptop's GPU the most. */
const [LEAST_WORK, FIRST_WORK, MOST_WORK] = [2 ** 20, 2 ** 28, 2 ** 35];
/** Every command counts as this much, since a kernel's loops may not show in its flops. */
const COMMAND_WORK = 2 ** 17;
const MOST_COMMANDS = 2048;

export class Pacer {
  #budget = FIRST_WORK;
  #work = 0;
  #commands = 0;
  /** When the device finished all that was submitted before the last cut. */
  done: Promise<number> = Promise.resolve(0);

  hasRoomFor(work: number): boolean {
    return !this.#commands || (this.#commands < MOST_COMMANDS && this.#work + work <= this.#budget);
  }

  add(work: number): void {
    this.#work += work + COMMAND_WORK;
    this.#commands++;
  }

  /** To be called after a submit. */
  cut(queue: GPUQueue): void {
    const [work, submitted] = [this.#work, performance.now()];
    this.#work = this.#commands = 0;
    const finished = queue.onSubmittedWorkDone().catch(nothing);
    const times = Promise.all([this.done, finished.then(() => performance.now())]);
    this.done = times.then(([before, now]) => {
      const elapsed = now - Math.max(before, submitted);
      const fitting = (work * TARGET_MILLISECONDS) / Math.max(elapsed, 1);
      // A short submit is mostly latency, which says nothing against the budget.
      if (work && (fitting > this.#budget || elapsed > TARGET_MILLISECONDS)) {
        this.#budget = Math.max(LEAST_WORK, Math.min(fitting, 8 * this.#budget, MOST_WORK));
      }
      return now;
    });
  }
}
