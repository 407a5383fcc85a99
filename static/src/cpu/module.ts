// A function that is loaded in the CPU engine. It is run as a module on the GPU is.

import { constantBytes, type Resources, RunError, readLogs, type Tensor } from "../../runtime.js";
import { assetUrl } from "../compiler/index.ts";
import type { TensorIR } from "./ir.ts";
import type { CpuReply, CpuRequest, Traced } from "./messages.ts";

interface RunOptions {
  signal?: AbortSignal;
  traceLines?: number[];
}

export class CpuModule {
  times = { run: 0, readBack: 0 };
  /** The ops of the last run that stand on its `traceLines`. */
  trace: Traced[] = [];
  printout = readLogs([], []);
  #worker?: Worker;

  constructor(
    readonly ir: TensorIR,
    readonly resources: Resources,
  ) {}

  /** One run at a time. Aborting it ends the worker, and the next run starts another. */
  async run(inputs: Tensor[], { signal, traceLines }: RunOptions = {}): Promise<Tensor[]> {
    signal?.throwIfAborted();
    this.printout = readLogs([], []);
    const { ir, resources } = this;
    const bytes = () => ir.constants.map((constant) => constantBytes(constant, resources));
    const load = this.#worker ? undefined : { ir, bytes: bytes() };
    const reply = await this.#ask({ load, inputs, traceLines }, signal).catch((error) => {
      this.destroy();
      throw error;
    });
    if ("failure" in reply) {
      if (load) this.destroy();
      throw new RunError(reply.failure.kind, reply.failure.message, reply.failure.line);
    }
    this.times = { run: reply.milliseconds, readBack: 0 };
    this.trace = reply.trace;
    const logs = reply.yielded.slice(ir.outputs.length).map(({ data }) => data as Int32Array);
    this.printout = readLogs(ir.formats, logs);
    const { fault } = this.printout;
    if (fault) throw new RunError("assertion", `assertion failed: ${fault.message}`, fault.line);
    return reply.yielded.slice(0, ir.outputs.length);
  }

  destroy(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #ask(request: CpuRequest, signal?: AbortSignal): Promise<CpuReply> {
    this.#worker ??= new Worker(assetUrl("dist/cpu-worker.js"), { type: "module" });
    const worker = this.#worker;
    const { promise, resolve, reject } = Promise.withResolvers<CpuReply>();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    worker.onerror = () =>
      reject(new Error("The CPU engine could not be fetched, or has crashed."));
    worker.onmessage = ({ data }) => resolve(data);
    worker.postMessage(request);
    return promise.finally(() => signal?.removeEventListener("abort", abort));
  }
}
