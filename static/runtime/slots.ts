// Device memory that is kept from call to call.

import { largestBuffer, reserve } from "./device.ts";

const MOST_SPARE = 2;
const MOST_SMALL_HEADROOM = 2 ** 21;

/** The memory behind one of a Program's buffers.
 *
 * A result takes the slot's buffer away, and gives it back when it is destroyed. So calls in a loop
 * go round the same two or three buffers, whose bind groups are kept. Where the size is open, a
 * buffer has room to grow, so that one more token needs no new one. */
export class Slot {
  #current?: GPUBuffer;
  #spare?: GPUBuffer[] = [];

  constructor(
    readonly device: GPUDevice,
    readonly isOpen: boolean,
  ) {}

  buffer(bytes: number): GPUBuffer {
    const headroom = this.isOpen
      ? Math.max(bytes / 2, Math.min(16 * bytes, MOST_SMALL_HEADROOM))
      : 0;
    const capacity = Math.max(bytes, Math.min(bytes + headroom, largestBuffer(this.device)), 0);
    for (;;) {
      this.#current ??= this.#spare?.pop() ?? reserve(this.device, capacity);
      const { size } = this.#current;
      if (bytes <= size && size <= 4 * capacity + 2 ** 24) return this.#current;
      this.take().destroy();
    }
  }

  take(): GPUBuffer {
    const taken = this.#current as GPUBuffer;
    this.#current = undefined;
    return taken;
  }

  giveBack(buffer: GPUBuffer): void {
    if (this.#spare && this.#spare.length < MOST_SPARE) this.#spare.push(buffer);
    else buffer.destroy();
  }

  destroy(): void {
    for (const buffer of [this.take(), ...(this.#spare ?? [])]) buffer?.destroy();
    this.#spare = undefined;
  }
}

const SMALLEST_STAGING = 2 ** 12;
const LARGEST_KEPT_STAGING = 2 ** 26;
const MOST_STAGING = 4;

/** The buffers that results are read through. With `keeps` false, each serves once. */
export class Staging {
  #free: GPUBuffer[] = [];

  constructor(
    readonly device: GPUDevice,
    public keeps = true,
  ) {}

  take(bytes: number): GPUBuffer {
    const found = this.#free.findIndex(({ size }) => size >= bytes);
    if (found >= 0) return this.#free.splice(found, 1)[0];
    const roomy = Math.max(2 ** Math.ceil(Math.log2(bytes)), SMALLEST_STAGING);
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    return this.device.createBuffer({ size: roomy > LARGEST_KEPT_STAGING ? bytes : roomy, usage });
  }

  giveBack(buffer: GPUBuffer): void {
    if (this.keeps && buffer.mapState === "mapped" && buffer.size <= LARGEST_KEPT_STAGING) {
      buffer.unmap();
      if (this.#free.push(buffer) > MOST_STAGING) this.#free.shift()?.destroy();
    } else {
      buffer.destroy();
    }
  }

  destroy(): void {
    this.keeps = false;
    for (const buffer of this.#free.splice(0)) buffer.destroy();
  }
}
