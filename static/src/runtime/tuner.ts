// Times the candidate schedules of a program's heavy kernels, and keeps the winners.
//
// Each trial compiles the program with every heavy kernel's next candidate, and makes one call.
// compiler_bridge/timing/tuner.py is this file's twin.

import { bitWidth, dispatches, load, RunError } from "../../runtime.js";
import { timeAlone } from "./profile.ts";
import type { LoadOptions, Observer, Program, Tensor } from "./program.ts";

/** A kernel is heavy where it takes this much of a call's time. */
const HEAVY_SHARE = 0.03;
/** Less is within the noise of a measurement. */
const CLEAR_GAIN = 1.05;
const LONG_DISPATCH_MICROSECONDS = 50_000;
/** In place of a long tiled dispatch, these could run into a driver's watchdog. */
const UNTILED = /^(rows|parallel)/;
const [TOLERANCE, NARROW_TOLERANCE] = [1e-4, 2e-2];
const SAMPLES = 3;

export interface Tuning {
  version: 1;
  /** A candidate's label, by its kernel's key. Any other kernel takes the candidate `trial`. */
  kernels: Record<string, string>;
  trial?: number;
}

interface Schedule {
  key: string;
  candidate: string;
  candidates: number;
}

/** One candidate, in all the dispatches of one call. `written` is what the last one wrote. */
interface KernelTime extends Schedule {
  microseconds: number;
  longest: number;
  written?: Tensor[];
}
type Times = Map<string, KernelTime>;

const schedulesOf = ({ kernels }: Program) =>
  kernels.map(({ schedule }) => schedule as unknown as Schedule);
const total = (times: Iterable<KernelTime>) =>
  [...times].reduce((sum, each) => sum + each.microseconds, 0);

/** Candidates may differ in the order of a sum, and in nothing else. */
function agrees({ written }: KernelTime, { written: wanted }: KernelTime): boolean {
  if (!written || written.length !== wanted?.length) return false;
  return wanted.every(({ dtype, data }, k) => {
    const [found, numbers] = [written[k].data as Float32Array, data as Float32Array];
    if (!/f\d/.test(dtype)) return numbers.every((value, at) => value === found[at]);
    const scale = numbers.reduce(
      (most, x) => (Number.isFinite(x) ? Math.max(most, Math.abs(x)) : most),
      0,
    );
    const tolerance = scale * (bitWidth(dtype) < 32 ? NARROW_TOLERANCE : TOLERANCE);
    return numbers.every(
      (x, at) => Object.is(x, found[at]) || Math.abs(x - found[at]) <= tolerance,
    );
  });
}

/** Call `start`, iterate over `trials` for as long as there is time, and then `finish`. */
export class Tuner {
  defaults: Times = new Map();
  best: Times = new Map();
  count = 0;
  #labels: Tuning["kernels"] = {};

  constructor(
    readonly compile: (tuning: Tuning) => Promise<Program>,
    readonly inputs: Tensor[],
    readonly options: LoadOptions,
  ) {}

  /** How many times as fast the heavy kernels have become. */
  get gain(): number {
    return total(this.defaults.values()) / total(this.best.values()) || 1;
  }

  /** Those that have clearly beaten the default. */
  get winners(): Tuning["kernels"] {
    const clear = [...this.best.values()].filter(
      ({ key, microseconds }) =>
        CLEAR_GAIN * microseconds < (this.defaults.get(key)?.microseconds ?? 0),
    );
    return Object.fromEntries(clear.map(({ key, candidate }) => [key, candidate]));
  }

  async start(): Promise<void> {
    const program = await this.compile({ version: 1, kernels: {} });
    for (const { key, candidate } of schedulesOf(program)) if (key) this.#labels[key] = candidate;
    const times = await this.#call(program);
    const least = HEAVY_SHARE * total(times.values());
    const heavy = [...times].filter(
      ([, time]) => time.candidates > 1 && time.microseconds >= least,
    );
    [this.defaults, this.best] = [new Map(heavy), new Map(heavy)];
    this.count = Math.max(0, ...heavy.map(([, { candidates }]) => candidates - 1));
  }

  /** Gives the number of each trial, from 1 to at most `count`, once it is done. */
  async *trials(): AsyncGenerator<number> {
    let active = [...this.defaults.values()];
    for (let trial = 1; trial <= this.count; trial++) {
      active = active.filter(({ candidates }) => trial < candidates);
      let program = await this.#trialProgram(active, trial);
      const safe = active.filter((usual) => !this.#isRisky(usual, program));
      if (safe.length < active.length) program = await this.#trialProgram(safe, trial);
      active = safe;
      if (!active.length) return;
      const times = await this.#call(program, active).catch((error): Times => {
        if (error instanceof RunError && error.kind !== "device-lost") return new Map();
        throw error;
      });
      for (const usual of active) {
        const [found, best] = [times.get(usual.key), this.best.get(usual.key) as KernelTime];
        const isBetter = found && found.microseconds < best.microseconds && agrees(found, usual);
        if (isBetter) this.best.set(usual.key, found);
      }
      yield trial;
    }
  }

  /** Times the winners and the defaults once more, and keeps only those that win again. */
  async finish(): Promise<void> {
    const heavy = [...this.defaults.values()].filter(({ key }) => key in this.winners);
    if (!heavy.length) return;
    const time = async (kernels: Tuning["kernels"]) =>
      this.#call(await this.compile({ version: 1, kernels }), heavy);
    const [after, before] = [await time(this.winners), await time({})];
    for (const { key } of heavy) {
      this.defaults.set(key, before.get(key) as KernelTime);
      this.best.set(key, after.get(key) as KernelTime);
    }
    for (const [key, usual] of this.defaults) if (!(key in this.winners)) this.best.set(key, usual);
  }

  #trialProgram(active: KernelTime[], trial: number): Promise<Program> {
    const kernels = { ...this.#labels, ...this.winners };
    for (const { key } of active) delete kernels[key];
    return this.compile({ version: 1, kernels, trial });
  }

  #isRisky({ key, candidate: usual }: KernelTime, program: Program): boolean {
    const next = schedulesOf(program).find((each) => each.key === key)?.candidate ?? "";
    const isLong = (this.best.get(key)?.longest ?? 0) > LONG_DISPATCH_MICROSECONDS;
    return isLong && UNTILED.test(next) && !UNTILED.test(usual);
  }

  /** Makes one call, pausing to time the dispatches of some kernels, or of all. */
  async #call(program: Program, only?: KernelTime[]): Promise<Times> {
    const [schedules, times, timed] = [
      schedulesOf(program),
      new Map() as Times,
      new Map<string, number>(),
    ];
    const last = new Map(
      dispatches(program.commands).map((each) => [schedules[each.kernel].key, each]),
    );
    const observe: Observer = async (launch, plan, recorder) => {
      const { dispatch, grid } = launch;
      const schedule = schedules[dispatch.kernel];
      const { key } = schedule;
      const isWanted = key && (only?.some((each) => each.key === key) ?? true);
      if (!isWanted || grid.some((count) => count <= 0)) return recorder.dispatch(launch);
      const alike = `${dispatch.kernel} ${grid}`;
      const microseconds =
        timed.get(alike) ?? (await timeAlone(program, launch, plan, recorder, SAMPLES))[1];
      timed.set(alike, microseconds);
      const time = times.get(key) ?? { ...schedule, microseconds: 0, longest: 0 };
      times.set(key, time);
      time.microseconds += microseconds;
      time.longest = Math.max(time.longest, microseconds);
      recorder.dispatch(launch);
      if (dispatch === last.get(key))
        time.written ??= await recorder.tensors(plan, dispatch.results);
    };
    const module = await load(program, this.options);
    await module
      .run(this.inputs, { signal: this.options.signal, observe })
      .finally(() => module.destroy());
    return times;
  }
}
