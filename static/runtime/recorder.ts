// Turns commands into as few compute passes, submits and read-backs as they allow.

import { evaluate } from "./commands.ts";
import { lost, promptly, roundUp } from "./device.ts";
import { deviceBytes, fromStored, lengthOf, type Tensor } from "./elements.ts";
import { nothing, RunError, unlessAborted } from "./errors.ts";
import { Pacer } from "./pacer.ts";
import { PUSH_CONSTANT_GROUP } from "./pipelines.ts";
import type { Launch, Plan } from "./plan.ts";
import type { Command, Input, Storage, StoredTensor } from "./program.ts";
import { Staging } from "./slots.ts";

/** Called in place of recording each dispatch. */
export type Observer = (launch: Launch, plan: Plan, recorder: Recorder) => Promise<void>;
/** A buffer, and how many of its first bytes matter. */
export type Range = [GPUBuffer, number];

/** A tensor on the device. Its bytes are those of `pieces`, end to end. */
export interface Placed {
  shape: number[];
  dtype: string;
  storage?: Storage;
  pieces: Range[];
}

export interface RecorderOptions {
  signal?: AbortSignal;
  observe?: Observer;
  pacer?: Pacer;
  staging?: Staging;
}

/** The numbers of the buffers that an input or a result lies in, and the bytes in each. */
export function piecesOf(port: Input | StoredTensor, shape: number[]): [number, number][] {
  if (port.pieces) return port.pieces.map(({ buffer, bytes }) => [buffer, bytes]);
  return port.buffer === null ? [] : [[port.buffer, deviceBytes(shape, port.dtype, port.storage)]];
}

export function placed({ buffers, sizes }: Plan, stored: StoredTensor): Placed {
  const shape = stored.shape.map((extent) => Math.max(evaluate(extent, sizes), 0));
  const pieces = piecesOf(stored, shape).map(([index, bytes]): Range => [buffers[index], bytes]);
  return { shape, dtype: stored.dtype, storage: stored.storage, pieces };
}

export class Recorder {
  #encoder?: GPUCommandEncoder;
  #pass?: GPUComputePassEncoder;
  #pushConstants?: GPUBindGroup;
  #errors: Promise<GPUError | null | undefined>[] = [];
  #observe?: Observer;
  #pacer: Pacer;
  #staging: Staging;
  signal?: AbortSignal;
  /** When the device last finished its work. */
  doneAt = 0;

  constructor(
    readonly device: GPUDevice,
    { signal, observe, pacer, staging }: RecorderOptions = {},
  ) {
    this.signal = signal;
    this.#observe = observe;
    this.#pacer = pacer ?? new Pacer();
    this.#staging = staging ?? new Staging(device, false);
  }

  /** Does `work`; the next read rejects if WebGPU objected. A device has one stack of error
   * scopes, so none may stay open across an await. */
  checked<Result>(work: () => Result): Result {
    const filters = ["validation", "internal", "out-of-memory"] as const;
    for (const filter of filters) this.device.pushErrorScope(filter);
    try {
      return work();
    } finally {
      this.#errors.push(...filters.map(() => this.device.popErrorScope().catch(nothing)));
    }
  }

  /** What WebGPU has objected to since this was last asked. */
  async failure(): Promise<RunError | undefined> {
    const error = (await Promise.all(this.#errors.splice(0))).find(Boolean);
    const kind = error instanceof GPUOutOfMemoryError ? "too-large" : "gpu";
    return error ? new RunError(kind, `WebGPU failed: ${error.message}`) : undefined;
  }

  async replay(plan: Plan, commands: Command[]): Promise<void> {
    const { buffers, sizes } = plan;
    for (const command of commands) {
      const launch = command.op === "dispatch" ? plan.launches.get(command) : undefined;
      if (!this.#pacer.hasRoomFor(launch?.work ?? 0)) await this.pause();
      if (launch) {
        if (this.#observe) await this.#observe(launch, plan, this);
        else this.dispatch(launch);
      } else if (command.op === "copy") {
        this.copy(buffers[command.source], buffers[command.target], evaluate(command.bytes, sizes));
      } else if (command.op === "repeat") {
        for (let left = evaluate(command.count, sizes); left > 0; left--) {
          // Even a step with nothing to do must count, or the loop could not be stopped.
          this.#pacer.add(0);
          if (!this.#pacer.hasRoomFor(0)) await this.pause();
          await this.replay(plan, command.body);
        }
      } else if (command.op === "while") {
        await this.replay(plan, command.test);
        while (await this.firstWord(buffers[command.condition])) {
          await this.replay(plan, [...command.body, ...command.test]);
        }
      } else if (command.op === "choose") {
        const holds = evaluate(command.size, sizes) >= 0;
        await this.replay(plan, holds ? command.then : command.otherwise);
      } else if (command.op === "branch") {
        const taken = await this.firstWord(buffers[command.condition]);
        await this.replay(plan, taken ? command.then : command.otherwise);
      }
    }
  }

  dispatch(launch: Launch, timestampWrites?: GPUComputePassTimestampWrites): void {
    const { dispatch, pipelines, pushConstants, groups, grid } = launch;
    if (grid.some((count) => count <= 0)) return;
    if (Math.max(...grid) > this.device.limits.maxComputeWorkgroupsPerDimension) {
      throw new RunError("too-large", "the tensor is too large for this adapter", dispatch.line);
    }
    this.#pass ??= this.outsidePass().beginComputePass({ timestampWrites });
    if (pushConstants && pushConstants !== this.#pushConstants) {
      for (let index = 1; index < PUSH_CONSTANT_GROUP && !this.#pushConstants; index++) {
        this.#pass.setBindGroup(index, pipelines.emptyGroup);
      }
      this.#pass.setBindGroup(PUSH_CONSTANT_GROUP, pushConstants);
      this.#pushConstants = pushConstants;
    }
    this.#pass.setPipeline(pipelines.built[dispatch.kernel].pipeline);
    this.#pass.setBindGroup(0, groups[0].group);
    this.#pass.dispatchWorkgroups(grid[0], grid[1], grid[2]);
    this.#pacer.add(launch.work);
  }

  /** From `start` in the source to `offset` in the target. */
  copy(source: GPUBuffer, target: GPUBuffer, bytes: number, offset = 0, start = 0): void {
    if (bytes <= 0 || source === target) return;
    this.outsidePass().copyBufferToBuffer(source, start, target, offset, roundUp(bytes, 4));
    this.#pacer.add(bytes);
  }

  /** Copies a tensor, however each side is cut. */
  copyPieces(sources: Range[], targets: Range[]): void {
    let start = 0;
    for (const [source, length] of sources) {
      let offset = 0;
      for (const [target, room] of targets) {
        const [first, last] = [Math.max(start, offset), Math.min(start + length, offset + room)];
        this.copy(source, target, last - first, first - offset, first - start);
        offset += room;
      }
      start += length;
    }
  }

  /** The command encoder, with no pass open. */
  outsidePass(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = this.#pushConstants = undefined;
    this.#encoder ??= this.device.createCommandEncoder();
    return this.#encoder;
  }

  submit(): void {
    this.signal?.throwIfAborted();
    this.checked(() => this.device.queue.submit([this.outsidePass().finish()]));
    this.#encoder = undefined;
  }

  /** Submits what is recorded, and waits for the submit before it, so the device never idles. */
  async pause(): Promise<void> {
    this.submit();
    const before = this.#pacer.done;
    this.#pacer.cut(this.device.queue);
    await unlessAborted(promptly(this.device, before), this.signal);
  }

  /** Submits all that is recorded, waits, and gives the bytes of each range. */
  async read(ranges: Range[]): Promise<ArrayBuffer[]> {
    const { device, signal } = this;
    const offsets = [0];
    for (const [k, [, bytes]] of ranges.entries()) offsets.push(offsets[k] + roundUp(bytes, 4));
    const size = Math.max(offsets[ranges.length], 4);
    if (size > device.limits.maxBufferSize && ranges.length > 1) {
      return [...(await this.read(ranges.slice(0, 1))), ...(await this.read(ranges.slice(1)))];
    }
    const staging = this.checked(() => this.#staging.take(size));
    try {
      for (const [k, [from, bytes]] of ranges.entries())
        this.copy(from, staging, bytes, offsets[k]);
      // Mapping waits only for work that uses the buffer.
      if (!offsets[ranges.length]) this.outsidePass().clearBuffer(staging, 0, size);
      this.submit();
      this.#pacer.cut(device.queue);
      const mapped = this.checked(() => staging.mapAsync(GPUMapMode.READ, 0, size));
      const outcome = Promise.all([mapped.catch((error) => error), this.#pacer.done]);
      const [unmapped, doneAt] = await unlessAborted(promptly(device, outcome), signal);
      const failure = await this.failure();
      if (failure) throw failure;
      // A valid buffer that we did not destroy fails to map only where its device is gone.
      if (unmapped) {
        lost.add(device);
        throw new RunError("device-lost", `the GPU device was lost: ${unmapped.message}`);
      }
      this.doneAt = doneAt;
      const all = staging.getMappedRange(0, size);
      return ranges.map(([, bytes], k) => all.slice(offsets[k], offsets[k] + bytes));
    } finally {
      this.#staging.giveBack(staging);
    }
  }

  async readPlaced(tensors: Placed[]): Promise<Tensor[]> {
    const all = await this.read(tensors.flatMap(({ pieces }) => pieces));
    const reads = tensors.map(async ({ shape, dtype, storage, pieces }) => {
      const own = all.splice(0, pieces.length);
      const bytes = own.length === 1 ? own[0] : await new Blob(own).arrayBuffer();
      return { shape, dtype, data: fromStored(bytes, lengthOf(shape, dtype), dtype, storage) };
    });
    return Promise.all(reads);
  }

  tensors(plan: Plan, stored: StoredTensor[]): Promise<Tensor[]> {
    return this.readPlaced(stored.map((each) => placed(plan, each)));
  }

  async firstWord(buffer: GPUBuffer): Promise<number> {
    return new Uint32Array((await this.read([[buffer, 4]]))[0])[0];
  }
}
