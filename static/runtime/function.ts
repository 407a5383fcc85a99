// One function of a loaded program: the buffers of its arguments, its scratch and its results.

import { type Argument, boundSizes, checkedArguments } from "./arguments.ts";
import { evaluate, resultsOf, usedBuffers, writtenBuffers } from "./commands.ts";
import { roundUp } from "./device.ts";
import { type Tensor, toStored } from "./elements.ts";
import type { Pipelines } from "./pipelines.ts";
import { Plan } from "./plan.ts";
import type { Input, Program, ProgramFunction, StoredTensor } from "./program.ts";
import { piecesOf, placed, type Range, type Recorder } from "./recorder.ts";
import { Slot } from "./slots.ts";
import { DeviceTensor, type Home, type Origin, upload } from "./tensor.ts";

const buffersOf = (port: Input | StoredTensor) => piecesOf(port, []).map(([index]) => index);

export class LoadedFunction {
  plan: Plan;
  #slots = new Map<number, Slot>();
  /** For results that must be copied, by their position and buffer. */
  #copies = new Map<string, Slot>();
  #inputs: Set<number>;
  #overwritten: Set<number>;
  #neededByHost: Set<number>;
  #donated = new Map<number, DeviceTensor>();
  #planned?: string;

  /** `shared` holds the buffers that outlast a call. Each other one has a slot here. */
  constructor(
    readonly program: Program,
    readonly called: ProgramFunction,
    pipelines: Pipelines,
    shared: GPUBuffer[],
  ) {
    const { commands, inputs, sizes } = called;
    const results = resultsOf(called).flatMap(buffersOf);
    this.plan = new Plan(pipelines, commands, shared.slice());
    this.#inputs = new Set(inputs.flatMap(buffersOf));
    this.#overwritten = new Set([...writtenBuffers(program, commands), ...results]);
    const counts = sizes.flatMap(({ input, axis }) => (axis === null ? [input] : []));
    this.#neededByHost = new Set([...this.plan.scalarInputs, ...counts]);
    for (const index of new Set([...usedBuffers(commands), ...this.#inputs, ...results])) {
      const isOpen = typeof program.buffers[index].bytes !== "number";
      if (!shared[index]) this.#slots.set(index, new Slot(pipelines.device, isOpen));
    }
  }

  /** Checks the arguments, puts them on the device, and binds the plan. */
  async prepare(recorder: Recorder, given: Argument[]): Promise<void> {
    const { called, plan } = this;
    const checked = await checkedArguments(called, given, recorder.device, this.#neededByHost);
    const sizes = boundSizes(called, checked);
    if (this.#planned !== `${sizes}`) plan.resize(sizes);
    this.#planned = `${sizes}`;
    this.#donated.clear();
    const scalars: Uint32Array[] = [];
    for (const k of plan.scalarInputs) {
      const bytes = toStored((checked[k] as Tensor).data, called.inputs[k].dtype);
      scalars[k] = new Uint32Array(bytes.slice().buffer);
    }
    recorder.checked(() => {
      for (const index of this.#slots.keys()) if (!this.#inputs.has(index)) this.#own(index);
      for (const [k, declared] of called.inputs.entries())
        this.#place(recorder, declared, checked[k]);
      plan.bind(scalars);
    });
  }

  #own(index: number): GPUBuffer {
    const bytes = evaluate(this.program.buffers[index].bytes, this.plan.sizes);
    this.plan.buffers[index] = (this.#slots.get(index) as Slot).buffer(bytes);
    return this.plan.buffers[index];
  }

  #place(recorder: Recorder, declared: Input, argument: Argument): void {
    const wanted = piecesOf(declared, argument.shape);
    if (argument instanceof DeviceTensor) {
      const canBind = ([index, bytes]: [number, number], k: number) => {
        const [buffer, held] = argument.pieces[k];
        const isSafe =
          !this.#overwritten.has(index) ||
          (declared.donated && buffer.usage & GPUBufferUsage.COPY_DST);
        return held === bytes && buffer.size >= roundUp(bytes || 1, 16) && isSafe;
      };
      if (wanted.length === argument.pieces.length && wanted.every(canBind)) {
        for (const [k, [index]] of wanted.entries()) {
          this.plan.buffers[index] = argument.pieces[k][0];
          if (declared.donated) this.#donated.set(index, argument);
        }
        return;
      }
    }
    const pieces = wanted.map(([index, bytes]): Range => [this.#own(index), bytes]);
    if (argument instanceof DeviceTensor) recorder.copyPieces(argument.pieces, pieces);
    else upload(recorder.device, pieces, toStored(argument.data, declared.dtype, declared.storage));
  }

  /** Makes each result a tensor that owns its buffers. */
  handOver(recorder: Recorder, origin: Omit<Origin, "homes">): DeviceTensor[] {
    const taken = new Set<number>();
    return resultsOf(this.called).map((port, position) => {
      const result = placed(this.plan, port);
      const homes = buffersOf(port).map((index, k): Home => {
        const [buffer, bytes] = result.pieces[k];
        const slot = taken.has(index) ? undefined : this.#slots.get(index);
        taken.add(index);
        if (slot) {
          const donor = this.#donated.get(index);
          if (donor) return donor.surrender(buffer);
          slot.take();
          return slot;
        }
        // Weights, state and an earlier result stay with their owners.
        const key = `${position} ${index}`;
        const home =
          this.#copies.get(key) ?? new Slot(recorder.device, this.called.sizes.length > 0);
        this.#copies.set(key, home);
        recorder.copy(buffer, home.buffer(bytes), bytes);
        result.pieces[k] = [home.take(), bytes];
        return home;
      });
      return new DeviceTensor(result, { ...origin, homes });
    });
  }

  releaseDonations(given: Argument[]): void {
    this.#donated.clear();
    for (const [k, argument] of given.entries()) {
      if (this.called.inputs[k].donated && argument instanceof DeviceTensor) {
        argument.release("was donated to a call; use that call's result in its place");
      }
    }
  }

  destroy(): void {
    this.plan.destroy();
    for (const slot of [...this.#slots.values(), ...this.#copies.values()]) slot.destroy();
  }
}
