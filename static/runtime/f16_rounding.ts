// Finds out whether a device converts f32 to f16 as MLIR does. WGSL does not promise it.
//
// A kernel rounds in integer arithmetic, unless its override says that the conversion will do.
// compiler_bridge/runtime/f16_rounding.py is this file's twin.

import { probe } from "./probe.ts";

const OVERRIDE = "EXACT_F16";
// Two ties, a subnormal tie and an overflow. group.z is 0, which the driver cannot know.
const PROBE = `enable f16;
@group(0) @binding(0) var<storage, read_write> is_exact: u32;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) group: vec3u) {
  let x = bitcast<vec4f>(vec4u(0x3f801000, 0x3f803000, 0x33c00000, 0x477ff000) | vec4u(group.z));
  let rounded = bitcast<vec4u>(vec4f(vec4h(x) * f16(group.z + 1)));
  is_exact = u32(all(rounded == vec4u(0x3f800000, 0x3f804000, 0x34000000, 0x7f800000)));
}`;

/** The pipeline constants for a kernel. */
export async function overrides(device: GPUDevice, wgsl: string): Promise<Record<string, number>> {
  const isAsked = wgsl.includes(`\noverride ${OVERRIDE}`);
  return isAsked && (await probe(device, PROBE, 1)) ? { [OVERRIDE]: 1 } : {};
}
