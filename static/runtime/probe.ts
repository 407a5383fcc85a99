// Asks a device about its driver, by running a small shader once.

import { reserve } from "./device.ts";
import { Recorder } from "./recorder.ts";

const verdicts = new WeakMap<GPUDevice, Map<string, Promise<boolean>>>();

/** Whether the shader sets the first word of its one binding, which has so many words. */
export function probe(device: GPUDevice, code: string, words: number): Promise<boolean> {
  const known = verdicts.get(device) ?? new Map<string, Promise<boolean>>();
  const verdict = known.get(code) ?? run(device, code, words);
  verdicts.set(device, known.set(code, verdict));
  return verdict;
}

async function run(device: GPUDevice, code: string, words: number): Promise<boolean> {
  const compute = { module: device.createShaderModule({ code }) };
  const pipeline = device.createComputePipeline({ layout: "auto", compute });
  const [recorder, buffer] = [new Recorder(device), reserve(device, 4 * words)];
  const entries = [{ binding: 0, resource: { buffer } }];
  const pass = recorder.outsidePass().beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  return Boolean(await recorder.firstWord(buffer).finally(() => buffer.destroy()));
}
