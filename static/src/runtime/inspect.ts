// Looks inside a run. Each function loads a module of its own and frees it again, so it sees the
// setup dispatches too and leaves the page's module alone.

import { evaluate, load, type Recorder, reserve } from "../../runtime.js";
import type { Dispatch, Launch, LoadOptions, Observer, Plan, Program, Tensor } from "./program.ts";

/** Browsers coarsen their clocks to 0.1 ms or more, so a dispatch is repeated for this long. */
const SAMPLE_MILLISECONDS = 10;
const MOST_REPEATS = 1024;

export interface DispatchTime {
  dispatch: Dispatch;
  /** How often one call runs it. `microseconds`, `flops` and `bytes` are for one of those. */
  runs: number;
  microseconds: number;
  flops: number;
  bytes: number;
}

export interface Profile {
  clock: "gpu" | "wall";
  /** Those that a call runs, in the order of their first run. */
  dispatches: DispatchTime[];
}

export interface NonFinite {
  dispatch: Dispatch;
  tensor: Tensor;
  /** The position in `tensor.data` of the first such value. */
  position: number;
  value: number;
}

/** Times each dispatch of a call alone, on the data that it meets the first time it runs. */
export async function profile(
  program: Program,
  inputs: Tensor[],
  options: LoadOptions = {},
): Promise<Profile> {
  const module = await load(program, options);
  const clock = module.device.features.has("timestamp-query") ? "gpu" : "wall";
  const times = new Map<Dispatch, DispatchTime>();
  const observe: Observer = async (launch, plan, recorder) => {
    const { dispatch } = launch;
    if (launch.grid.some((count) => count <= 0)) return;
    const time = times.get(dispatch) ?? {
      dispatch,
      runs: 0,
      microseconds: await timeAlone(program, launch, plan, recorder, clock),
      flops: evaluate(dispatch.flops, plan.sizes),
      bytes: evaluate(dispatch.bytes, plan.sizes),
    };
    times.set(dispatch, { ...time, runs: time.runs + 1 });
    recorder.dispatch(launch);
  };
  await module.run(inputs, { signal: options.signal, observe }).finally(() => module.destroy());
  return { clock, dispatches: [...times.values()] };
}

/** What a dispatch wrote the first time it ran; undefined where this call does not reach it. */
export function writtenBy(
  program: Program,
  inputs: Tensor[],
  wanted: Dispatch,
  options: LoadOptions = {},
): Promise<Tensor[] | undefined> {
  return search(program, inputs, options, async (dispatch, read) =>
    dispatch === wanted ? read() : undefined,
  );
}

/** The first dispatch whose results hold a NaN or an infinity, if any does. */
export function firstNonFinite(
  program: Program,
  inputs: Tensor[],
  options: LoadOptions = {},
): Promise<NonFinite | undefined> {
  return search(program, inputs, options, async (dispatch, read) => {
    if (!dispatch.results.some(({ dtype }) => /f\d/.test(dtype))) return undefined;
    for (const tensor of await read()) {
      const position = tensor.data.findIndex((value) => !Number.isFinite(Number(value)));
      if (position >= 0)
        return { dispatch, tensor, position, value: Number(tensor.data[position]) };
    }
    return undefined;
  });
}

/** Runs the setup and one call, up to the first dispatch for which `examine` finds something. */
async function search<Found>(
  program: Program,
  inputs: Tensor[],
  options: LoadOptions,
  examine: (dispatch: Dispatch, read: () => Promise<Tensor[]>) => Promise<Found | undefined>,
): Promise<Found | undefined> {
  let found: Found | undefined;
  const observe: Observer = async (launch, plan, recorder) => {
    recorder.dispatch(launch);
    found = await examine(launch.dispatch, () => recorder.tensors(plan, launch.dispatch.results));
    if (found) throw new Error("the search is over");
  };
  try {
    const module = await load(program, { ...options, observe });
    await module.run(inputs, { signal: options.signal, observe }).finally(() => module.destroy());
  } catch (error) {
    if (!found) throw error;
  }
  return found;
}

/** A dispatch may update its buffers in place, so they are put back after the repeats. */
async function timeAlone(
  program: Program,
  launch: Launch,
  plan: Plan,
  recorder: Recorder,
  clock: Profile["clock"],
): Promise<number> {
  const { bindings } = program.kernels[launch.dispatch.kernel];
  const written = launch.dispatch.buffers
    .filter((_, k) => bindings[k].access === "read_write")
    .map((index) => plan.buffers[index]);
  const saved = recorder.checked(() => written.map(({ size }) => reserve(recorder.device, size)));
  try {
    for (const [k, buffer] of written.entries()) recorder.copy(buffer, saved[k], buffer.size);
    for (let repeats = 1, warm = false; ; warm = true) {
      const milliseconds = await CLOCKS[clock](launch, repeats, recorder);
      for (const [k, buffer] of written.entries()) recorder.copy(saved[k], buffer, buffer.size);
      await recorder.read([]);
      if (warm && (milliseconds >= SAMPLE_MILLISECONDS || repeats >= MOST_REPEATS)) {
        return (1000 * milliseconds) / repeats;
      }
      if (milliseconds < SAMPLE_MILLISECONDS) repeats *= 4;
    }
  } finally {
    for (const buffer of saved) buffer.destroy();
  }
}

/** Each gives the milliseconds that so many repeats of a dispatch take. */
const CLOCKS = {
  async gpu(launch: Launch, repeats: number, recorder: Recorder): Promise<number> {
    const querySet = recorder.device.createQuerySet({ type: "timestamp", count: 2 });
    const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC;
    const stamps = recorder.device.createBuffer({ size: 16, usage });
    try {
      const writes = { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 };
      recorder.outsidePass();
      for (let k = 0; k < repeats; k++) recorder.dispatch(launch, writes);
      recorder.outsidePass().resolveQuerySet(querySet, 0, 2, stamps, 0);
      const [start, end] = new BigUint64Array((await recorder.read([[stamps, 16]]))[0]);
      return Math.max(Number(end - start), 0) / 1e6;
    } finally {
      querySet.destroy();
      stamps.destroy();
    }
  },

  async wall(launch: Launch, repeats: number, recorder: Recorder): Promise<number> {
    await recorder.read([]);
    const start = performance.now();
    for (let k = 0; k < repeats; k++) recorder.dispatch(launch);
    await recorder.read([]);
    return recorder.doneAt - start;
  },
};
