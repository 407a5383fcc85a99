// A list of commands, bound to real buffers and sizes. Only what changes is bound again.

import { dispatches, evaluate } from "./commands.ts";
import { roundUp, write } from "./device.ts";
import { bytesOf } from "./elements.ts";
import type { Pipelines } from "./pipelines.ts";
import type { Command, Dispatch } from "./program.ts";

/** A binding's offset must be a multiple of 256 bytes. */
const SLOT_WORDS = 64;
/** How many bind groups a dispatch keeps, for the buffers that it has lately been given. */
const MOST_GROUPS = 8;
const FLOPS_PER_BYTE = 8;

/** A dispatch that is ready to be recorded. `work` is in flops, with traffic counted as such. */
export interface Launch {
  dispatch: Dispatch;
  pipelines: Pipelines;
  pushConstants?: GPUBindGroup;
  /** The one in use is first. */
  groups: { buffers: GPUBuffer[]; group: GPUBindGroup }[];
  grid: number[];
  work: number;
}

export class Plan {
  sizes: number[] = [];
  launches = new Map<Dispatch, Launch>();
  /** The inputs whose values travel in push constants. */
  scalarInputs = new Set<number>();
  #slots: { start: number; words: Dispatch["push_constants"] }[] = [];
  #words: Uint32Array;
  #uniforms: GPUBuffer;

  constructor(
    readonly pipelines: Pipelines,
    readonly commands: Command[],
    readonly buffers: GPUBuffer[],
  ) {
    // One uniform buffer holds all push constants. Dispatches with equal words share a part of it.
    const sharing = Map.groupBy(dispatches(commands), (d) => JSON.stringify(d.push_constants));
    let length = 0;
    for (const [{ push_constants: words }] of sharing.values()) {
      this.#slots.push({ start: length, words });
      length += roundUp(words.length, SLOT_WORDS);
      for (const word of words) if ("input" in word) this.scalarInputs.add(word.input);
    }
    this.#words = new Uint32Array(length);
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    const buffer = pipelines.device.createBuffer({ size: Math.max(4 * length, 16), usage });
    this.#uniforms = buffer;
    for (const [k, users] of [...sharing.values()].entries()) {
      const { start, words } = this.#slots[k];
      const part = { buffer, offset: 4 * start, size: roundUp(4 * words.length, 16) };
      const pushConstants = part.size
        ? this.#group(pipelines.layout(["uniform"]), [part])
        : undefined;
      for (const dispatch of users) {
        const launch = { dispatch, pipelines, pushConstants, groups: [], grid: [], work: 0 };
        this.launches.set(dispatch, launch);
      }
    }
  }

  resize(sizes: number[]): void {
    this.sizes = sizes;
    for (const [{ grid, flops, bytes }, launch] of this.launches) {
      launch.grid = grid.map((count) => evaluate(count, sizes));
      launch.work = evaluate(flops, sizes) + FLOPS_PER_BYTE * evaluate(bytes, sizes);
    }
  }

  /** The last step before a replay, given the device words of each of `scalarInputs`. */
  bind(scalars: Uint32Array[]): void {
    for (const [{ buffers: indices, kernel }, { groups }] of this.launches) {
      const found = groups.findIndex(({ buffers }) =>
        indices.every((index, k) => buffers[k] === this.buffers[index]),
      );
      if (found > 0) groups.unshift(...groups.splice(found, 1));
      if (found >= 0) continue;
      const buffers = indices.map((index) => this.buffers[index]);
      const resources = buffers.map((buffer) => ({ buffer }));
      groups.unshift({
        buffers,
        group: this.#group(this.pipelines.built[kernel].layout, resources),
      });
      groups.splice(MOST_GROUPS);
    }
    for (const { start, words } of this.#slots) {
      const values = words.map((word) =>
        "size" in word ? evaluate(word.size, this.sizes) : scalars[word.input][word.word],
      );
      this.#words.set(values, start);
    }
    write(this.pipelines.device, this.#uniforms, 0, bytesOf(this.#words));
  }

  destroy(): void {
    this.#uniforms.destroy();
  }

  #group(layout: GPUBindGroupLayout, resources: GPUBufferBinding[]): GPUBindGroup {
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    return this.pipelines.device.createBindGroup({ layout, entries });
  }
}
