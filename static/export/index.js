// Exported by mlir-webgpu. `load()` fetches the files beside this one, and gives a module to run.

import { load as loadProgram, packedSize, RunError } from "./runtime.js";

export { RunError };

const EXPORT_VERSION = 1;

export async function load({ device, signal, base = import.meta.url } = {}) {
  const get = async (name) => {
    const reply = await fetch(new URL(name, base), { signal });
    if (reply.ok) return reply;
    throw new RunError("program", `${name} could not be fetched: HTTP ${reply.status}`);
  };
  const { export_version: version, program } = await (await get("program.json")).json();
  if (version !== EXPORT_VERSION) {
    throw new RunError("program", `program.json is of export version ${version}, unlike index.js`);
  }
  const [weights, ...shaders] = await Promise.all([
    get("weights.bin").then((reply) => reply.arrayBuffer()),
    ...program.kernels.map(({ wgsl }) => get(wgsl).then((reply) => reply.text())),
  ]);
  const kernels = program.kernels.map((kernel, k) => ({ ...kernel, wgsl: shaders[k] }));
  const resources = {};
  let end = 0;
  for (const { resource, count, dtype } of program.constants) {
    const start = end;
    end += count * packedSize(dtype);
    resources[resource] = new Uint8Array(weights).subarray(start, end);
  }
  if (end !== weights.byteLength) {
    throw new RunError("program", `weights.bin has ${weights.byteLength} bytes, not ${end}`);
  }
  return loadProgram({ ...program, kernels }, { device, resources, signal });
}
