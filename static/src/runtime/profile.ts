// Times each dispatch of a call alone, on a module of its own.

import { evaluate, load, type Recorder, reserve } from "../../runtime.js";
import { everyDispatch } from "./inspect.ts";
import type { Launch, LoadOptions, Observer, Plan, Program, Tensor } from "./program.ts";

/** Browsers coarsen their clocks to 0.1 ms or more, so a dispatch is repeated for this long. */
const SAMPLE_MILLISECONDS = 4;
const MOST_REPEATS = 1024;
/** Odd, so that the median is one of them. */
const SAMPLES = 7;

export interface DispatchTime {
  /** How often one call runs it. All else is for one of those runs. */
  runs: number;
  /** The median of the samples. */
  microseconds: number;
  /** Half the range of the samples but the fastest and the slowest, as a part of the median. */
  spread: number;
  flops: number;
  bytes: number;
}

export interface Profile {
  clock: "gpu" | "wall";
  /** By its number, each dispatch that a call runs. */
  times: Map<number, DispatchTime>;
}

const clockOf = ({ features }: GPUDevice) => (features.has("timestamp-query") ? "gpu" : "wall");

export function totalMicroseconds(times: Iterable<DispatchTime>): number {
  return [...times].reduce((sum, { runs, microseconds }) => sum + runs * microseconds, 0);
}

/** Each dispatch is timed on the data that it meets the first time it runs. `only` picks some. */
export async function profile(
  program: Program,
  inputs: Tensor[],
  options: LoadOptions = {},
  only?: ReadonlySet<number>,
): Promise<Profile> {
  const module = await load(program, options);
  const clock = clockOf(module.device);
  const numbers = new Map(everyDispatch(program).map((dispatch, number) => [dispatch, number]));
  const times: Profile["times"] = new Map();
  const measure = async (launch: Launch, plan: Plan, recorder: Recorder) => {
    const samples = await timeAlone(program, launch, plan, recorder, SAMPLES);
    const microseconds = samples[(SAMPLES - 1) / 2];
    return {
      runs: 0,
      microseconds,
      spread: (samples[SAMPLES - 2] - samples[1]) / 2 / microseconds || 0,
      flops: evaluate(launch.dispatch.flops, plan.sizes),
      bytes: evaluate(launch.dispatch.bytes, plan.sizes),
    };
  };
  const observe: Observer = async (launch, plan, recorder) => {
    if (launch.grid.some((count) => count <= 0)) return;
    const number = numbers.get(launch.dispatch) as number;
    if (only && !only.has(number)) return recorder.dispatch(launch);
    const time = times.get(number) ?? (await measure(launch, plan, recorder));
    times.set(number, { ...time, runs: time.runs + 1 });
    recorder.dispatch(launch);
  };
  await module.run(inputs, { signal: options.signal, observe }).finally(() => module.destroy());
  return { clock, times };
}

/** Microseconds, in order. A dispatch may update its buffers in place, so they are put back. */
export async function timeAlone(
  program: Program,
  launch: Launch,
  plan: Plan,
  recorder: Recorder,
  count: number,
): Promise<number[]> {
  const clock = clockOf(recorder.device);
  const { bindings } = program.kernels[launch.dispatch.kernel];
  const written = launch.dispatch.buffers
    .filter((_, k) => bindings[k].access === "read_write")
    .map((index) => plan.buffers[index]);
  const saved = recorder.checked(() => written.map(({ size }) => reserve(recorder.device, size)));
  try {
    for (const [k, buffer] of written.entries()) recorder.copy(buffer, saved[k], buffer.size);
    const time = async (repeats: number) => {
      const milliseconds = await CLOCKS[clock](launch, repeats, recorder);
      for (const [k, buffer] of written.entries()) recorder.copy(saved[k], buffer, buffer.size);
      await recorder.read([]);
      return milliseconds;
    };
    // The first is a warm-up, whose time would stop the search for enough repeats too soon.
    await time(1);
    let repeats = 1;
    while (repeats < MOST_REPEATS && (await time(repeats)) < SAMPLE_MILLISECONDS) repeats *= 4;
    const samples: number[] = [];
    while (samples.length < count) samples.push((1000 * (await time(repeats))) / repeats);
    return samples.sort((a, b) => a - b);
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
