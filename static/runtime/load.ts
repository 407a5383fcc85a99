// From a Program to a module that can be called.

import { usedBuffers } from "./commands.ts";
import { defaultDevice, isLost, reserve, tooOld, write } from "./device.ts";
import { bitWidth, deviceBytes, fromPacked, isNarrow, packedSize, toStored } from "./elements.ts";
import { RunError, unlessAborted } from "./errors.ts";
import { guarded } from "./lavapipe.ts";
import { Module } from "./module.ts";
import type { Constant, Program } from "./program.ts";
import type { Observer } from "./recorder.ts";
import { readWeights, type WeightOptions } from "./weights.ts";

/** The queue keeps a copy of all that is written, until it has been run. */
const MOST_QUEUED_BYTES = 2 ** 25;

export interface LoadOptions extends WeightOptions {
  device?: GPUDevice;
  /** Is given the bytes of constants that are on the device so far, and their total. */
  progress?: (done: number, total: number) => void;
  observe?: Observer;
}

/** Builds the pipelines, uploads the constants and runs the setup commands. */
export async function load(program: Program, options: LoadOptions = {}): Promise<Module> {
  if (![1, 2].includes(program?.version)) {
    const version = `this is Program version ${program?.version}`;
    throw new RunError("program", `${version}; versions 1 and 2 are supported`);
  }
  const age = tooOld();
  if (age) throw new RunError("unavailable", age);
  const device = options.device ?? (await defaultDevice());
  if (await isLost(device)) throw new RunError("device-lost", "the GPU device was lost");
  const lacking = program.features.find((feature) => !device.features.has(feature));
  if (lacking) throw new RunError("program", `this adapter lacks the feature ${lacking}`);
  const module = new Module(program, device, await guarded(program, device));
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, options.signal ?? failed.signal]);
  try {
    const building = module.pipelines.build(module.running.kernels);
    await unlessAborted(Promise.all([building, upload(module, { ...options, signal })]), signal);
    await module.setUp(options);
    return module;
  } catch (error) {
    failed.abort();
    module.destroy();
    throw error;
  }
}

const storedBytes = ({ dtype, storage }: Constant, count: number) =>
  deviceBytes([count], dtype, storage);

async function upload(module: Module, options: LoadOptions): Promise<void> {
  const { device, buffers, running: program } = module;
  const recorder = module.recorder({ signal: options.signal });
  const inSetup = new Set(usedBuffers(program.setup));
  const targets = new Map<Constant, GPUBuffer>();
  recorder.checked(() => {
    for (const [k, { bytes, role, constant }] of program.buffers.entries()) {
      if (role === "call" && k !== program.status && !inSetup.has(k)) continue;
      buffers[k] = reserve(device, bytes as number);
      if (constant !== undefined) targets.set({ ...program.constants[constant] }, buffers[k]);
    }
  });
  const constants = [...targets.keys()];
  const total = constants.reduce((sum, each) => sum + storedBytes(each, each.count), 0);
  let [done, waited] = [0, 0];
  await readWeights(constants, options, async (constant, offset, raw) => {
    options.signal?.throwIfAborted();
    const { dtype, storage } = constant;
    const perByte = bitWidth(dtype) === 4 ? 2 : 1;
    const first = (offset * perByte) / packedSize(dtype);
    const count = Math.min((raw.length * perByte) / packedSize(dtype), constant.count - first);
    const isRaw = isNarrow(dtype) ? storage === "packed" : !dtype.includes("f64");
    const bytes = isRaw ? raw : toStored(fromPacked(raw, dtype, count), dtype, storage);
    write(device, targets.get(constant) as GPUBuffer, storedBytes(constant, first), bytes);
    done += storedBytes(constant, count);
    options.progress?.(done, total);
    if (done - waited < MOST_QUEUED_BYTES) return;
    waited = done;
    await recorder.pause();
  });
  const failure = await recorder.failure();
  if (failure) throw failure;
}
