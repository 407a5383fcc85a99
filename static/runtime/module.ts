// A loaded program: its weights and state on the device, and the two ways to call it.

import type { Argument } from "./arguments.ts";
import { functionsOf, resultsOf } from "./commands.ts";
import type { Tensor } from "./elements.ts";
import { nothing, RunError } from "./errors.ts";
import { LoadedFunction } from "./function.ts";
import { allDispatches, CUT_SHORT, unrolled } from "./lavapipe.ts";
import { Pacer } from "./pacer.ts";
import { Pipelines } from "./pipelines.ts";
import { Plan } from "./plan.ts";
import { type Printed, readLogs } from "./printing.ts";
import type { Dispatch, Program, ProgramFunction, StoredTensor } from "./program.ts";
import { type Observer, Recorder } from "./recorder.ts";
import { Staging } from "./slots.ts";
import { DeviceTensor, readTensors } from "./tensor.ts";

export interface RunOptions {
  /** One of a program's several functions. By default the first. */
  function?: string;
  signal?: AbortSignal;
  observe?: Observer;
}

export class Module {
  /** Those that outlast a call, by their number in the program. */
  buffers: GPUBuffer[] = [];
  pipelines: Pipelines;
  /** Milliseconds that the last run took until the device had finished, and from then on. */
  times = { run: 0, readBack: 0 };
  /** What the last call printed, with the memrefs in it. */
  printout: Printed = readLogs([], []);
  #functions = new Map<string, LoadedFunction>();
  #queue: Promise<unknown> = Promise.resolve();
  #pacer = new Pacer();
  #staging: Staging;
  #startedAt = 0;
  #isUnrolled = false;
  #isDestroyed = false;

  /** `running` is `program` with any workaround that the device needs. */
  constructor(
    readonly program: Program,
    readonly device: GPUDevice,
    readonly running: Program,
  ) {
    this.pipelines = new Pipelines(device);
    this.#staging = new Staging(device);
  }

  /** The text that the last call printed. */
  get printed(): string {
    return this.printout.text;
  }

  /** Waits for the results, and reads them all back. Overlapping calls take turns. */
  run(inputs: Argument[], options: RunOptions = {}): Promise<Tensor[]> {
    const once = async () => {
      const [recorder, loaded] = await this.#prepare(inputs, options);
      const [read, own] = await this.#replayAndRead(
        recorder,
        loaded.plan,
        resultsOf(loaded.called),
      ).finally(() => loaded.releaseDonations(inputs));
      const results = read.slice(0, loaded.called.outputs.length);
      this.#readLogs(loaded.called, read.slice(results.length));
      const failure = own ?? (await earlierFailure(inputs));
      if (failure) throw failure;
      this.#noteTimes(recorder);
      return results;
    };
    const isRepeatable = () =>
      !inputs.some((input) => input instanceof DeviceTensor) &&
      this.program.buffers.every(({ role }) => role !== "state");
    return this.#inTurn(() => this.#patiently(once, isRepeatable));
  }

  /** Starts a call, and gives its results as tensors on the device. One that prints is awaited. */
  call(inputs: Argument[], options: RunOptions = {}): Promise<DeviceTensor[]> {
    return this.#inTurn(async () => {
      const [recorder, loaded] = await this.#prepare(inputs, options);
      const { status } = this.running;
      try {
        await this.#replay(recorder, loaded.plan);
        recorder.signal?.throwIfAborted();
        recorder.signal = undefined;
        const { promise: failure, resolve } = Promise.withResolvers<Error | undefined>();
        const origin = { device: this.device, staging: this.#staging, failure };
        const results = recorder.checked(() => loaded.handOver(recorder, origin));
        // Either way this submits at once, and nothing waits for the answer until a result is read.
        if (status === null) recorder.submit();
        const own =
          status === null
            ? recorder.failure()
            : recorder.firstWord(this.buffers[status]).then(
                (word) => this.#assertion(word),
                (error) => error,
              );
        resolve(earlierFailure(inputs).then((earlier) => earlier ?? own));
        const logs = results.splice(loaded.called.outputs.length);
        if (logs.length) {
          const read = await readTensors(this.recorder({}), logs).finally(() => {
            for (const log of logs) log.destroy();
          });
          this.#readLogs(loaded.called, read);
        }
        return results;
      } finally {
        loaded.releaseDonations(inputs);
      }
    });
  }

  /** Reads the last call's results together, and notes the `times` since it started. */
  async read(tensors: DeviceTensor[], { signal }: RunOptions = {}): Promise<Tensor[]> {
    const recorder = this.recorder({ signal });
    const results = await readTensors(recorder, tensors);
    this.#noteTimes(recorder);
    return results;
  }

  /** Gives each mutable global its first value again. */
  reset(): Promise<void> {
    return this.#inTurn(async () => {
      const [recorder, { buffers }] = [this.recorder({}), this];
      for (const [k, { role, initial }] of this.program.buffers.entries()) {
        if (role !== "state") continue;
        if (initial === undefined) recorder.outsidePass().clearBuffer(buffers[k]);
        else
          recorder.copy(
            buffers[initial],
            buffers[k],
            Math.min(buffers[initial].size, buffers[k].size),
          );
      }
      recorder.submit();
    });
  }

  destroy(): void {
    this.#isDestroyed = true;
    for (const part of [...this.buffers, ...this.#functions.values(), this.#staging])
      part?.destroy();
  }

  recorder({ signal, observe }: RunOptions): Recorder {
    const options = { signal, observe: observe && this.#unguarded(observe) };
    return new Recorder(this.device, { ...options, pacer: this.#pacer, staging: this.#staging });
  }

  /** The last step of a load, once the pipelines are built and the constants uploaded. */
  async setUp(options: RunOptions): Promise<void> {
    const { running, buffers, pipelines } = this;
    await this.#patiently(async () => {
      const recorder = this.recorder(options);
      const plan = recorder.checked(() => new Plan(pipelines, running.setup, buffers));
      plan.resize([]);
      recorder.checked(() => plan.bind([]));
      const read = this.#replayAndRead(recorder, plan, []);
      const [, failure] = await read.finally(() => plan.destroy());
      if (failure) throw failure;
    });
    for (const [k, { role }] of running.buffers.entries()) {
      if (role === "constant" || role === "state" || k === running.status) continue;
      buffers[k]?.destroy();
      delete buffers[k];
    }
    for (const called of functionsOf(running)) {
      this.#functions.set(called.function, new LoadedFunction(running, called, pipelines, buffers));
    }
    await this.reset();
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(() => {
      if (this.#isDestroyed) throw new RunError("program", "the module has been destroyed");
      return work();
    });
    this.#queue = result.catch(nothing);
    return result;
  }

  async #prepare(inputs: Argument[], options: RunOptions): Promise<[Recorder, LoadedFunction]> {
    const name = options.function ?? this.program.function;
    const loaded = this.#functions.get(name.replace(/^@/, ""));
    if (!loaded) {
      const names = [...this.#functions.keys()].map((known) => `@${known}`).join(", ");
      throw new RunError("argument", `there is no function ${name}; the program has ${names}`);
    }
    options.signal?.throwIfAborted();
    this.#startedAt = performance.now();
    this.printout = readLogs([], []);
    const recorder = this.recorder(options);
    await loaded.prepare(recorder, inputs);
    return [recorder, loaded];
  }

  #replay(recorder: Recorder, plan: Plan): Promise<void> {
    const { status } = this.running;
    if (status !== null) recorder.outsidePass().clearBuffer(this.buffers[status]);
    return recorder.replay(plan, plan.commands);
  }

  async #replayAndRead(
    recorder: Recorder,
    plan: Plan,
    wanted: StoredTensor[],
  ): Promise<[Tensor[], RunError?]> {
    const { status: buffer } = this.running;
    await this.#replay(recorder, plan);
    if (buffer === null) return [await recorder.tensors(plan, wanted)];
    const status = { buffer, dtype: "i32", shape: [] };
    const [{ data }, ...results] = await recorder.tensors(plan, [status, ...wanted]);
    return [results, this.#assertion(Number(data[0]))];
  }

  #readLogs({ formats }: ProgramFunction, logs: Tensor[]): void {
    this.printout = readLogs(
      formats ?? [],
      logs.map(({ data }) => data as Int32Array),
    );
    const { fault } = this.printout;
    if (fault) throw new RunError("assertion", `assertion failed: ${fault.message}`, fault.line);
  }

  #assertion(status: number): RunError | undefined {
    const failed = this.running.assertions[status - 1];
    return failed && new RunError("assertion", `assertion failed: ${failed.message}`, failed.line);
  }

  #noteTimes({ doneAt }: Recorder): void {
    this.times = { run: doneAt - this.#startedAt, readBack: performance.now() - doneAt };
  }

  /** Where lavapipe cuts a loop short, once more with fewer and longer steps. */
  async #patiently<Result>(work: () => Promise<Result>, isRepeatable = () => true) {
    try {
      return await work();
    } catch (error) {
      if (!`${error}`.includes(CUT_SHORT) || this.#isUnrolled || !isRepeatable()) throw error;
    }
    this.#isUnrolled = true;
    await this.pipelines.build(this.running.kernels.map(unrolled));
    return work();
  }

  /** An observer knows the dispatches of `program`, and nothing of a workaround's copies. */
  #unguarded(observe: Observer): Observer {
    if (this.running === this.program) return observe;
    const originals = allDispatches(this.program);
    const own = new Map(allDispatches(this.running).map((each, k) => [each, originals[k]]));
    return (launch, ...rest) =>
      observe({ ...launch, dispatch: own.get(launch.dispatch) as Dispatch }, ...rest);
  }
}

async function earlierFailure(inputs: Argument[]): Promise<Error | undefined> {
  const failures = inputs.map((input) =>
    input instanceof DeviceTensor ? input.origin.failure : undefined,
  );
  return (await Promise.all(failures)).find(Boolean);
}
