// Mesa's software driver ends a thread's loops after 65,535 steps in all, and reports nothing.
//
// So there each kernel with a loop ends with one more, of known length, and fails an assertion if
// that one is cut short. The call is then made again with many turns written out in each step.
// compiler_bridge/runtime/lavapipe.py is this file's twin.

import { dispatches, functionsOf } from "./commands.ts";
import { probe } from "./probe.ts";
import type { Kernel, Program } from "./program.ts";

export const CUT_SHORT =
  "a loop is too long for lavapipe, which ends loops early; run it on a GPU or in Chromium";

const ANY_LOOP = /^ +(?:loop|for \(.*\)) \{$/m;
const INNERMOST_LOOP =
  /^( +)(?:loop|for \((.*); (.*); (.*)\)) \{\n((?:\1 +(?! |loop \{|for \().*\n)*)\1\}$/gm;
const MOST_TURNS = 256;
const MOST_LINES = 2000;
const TRIAL_STEPS = 70_000;

const lastLoop = (status: number, binding: number) => `  var probe = 0u;
  while probe < arrayLength(&loop_status) { probe++; }
  if probe < arrayLength(&loop_status) { loop_status[0] = ${status}; }
}
@group(0) @binding(${binding}) var<storage, read_write> loop_status: array<i32>;
`;

/** Firefox does not name its driver, so a long loop is tried. */
const cutsLoops = (device: GPUDevice) =>
  probe(device, `@compute @workgroup_size(1) fn main() {\n${lastLoop(1, 0)}`, TRIAL_STEPS);

export function unrolled(kernel: Kernel): Kernel {
  const wgsl = kernel.wgsl.replace(INNERMOST_LOOP, (_loop, _indent, start, test, step, body) => {
    const turn = test ? `if !(${test}) { break; }\n{\n${body}}\n${step};\n` : `{\n${body}}\n`;
    const turns = Math.min(MOST_TURNS, Math.ceil(MOST_LINES / turn.split("\n").length));
    return `for (${start ?? ""};;) {\n${turn.repeat(turns)}}`;
  });
  return { ...kernel, wgsl };
}

/** The program, with the assertion added to each kernel that needs it and has room. */
export async function guarded(program: Program, device: GPUDevice): Promise<Program> {
  const needsProbe = ({ wgsl, bindings }: Kernel) =>
    ANY_LOOP.test(wgsl) && bindings.length < device.limits.maxStorageBuffersPerShaderStage;
  if (!program.kernels.some(needsProbe)) return program;
  if (!(await cutsLoops(device))) return program;

  const result = {
    ...structuredClone({ ...program, constants: [] }),
    constants: program.constants,
  };
  result.status ??= result.buffers.push({ bytes: 4, role: "call" }) - 1;
  const probed = new Set(result.kernels.filter(needsProbe));
  for (const kernel of probed) {
    const { wgsl, bindings, lines } = kernel;
    const status = result.assertions.push({ message: CUT_SHORT, line: lines[0] });
    const end = wgsl.indexOf("\n}\n", wgsl.indexOf("@compute"));
    kernel.wgsl = `${wgsl.slice(0, end)}\n${lastLoop(status, bindings.length)}${wgsl.slice(end + 3)}`;
    bindings.push({ name: "loop_status", access: "read_write" });
  }
  for (const dispatch of allDispatches(result)) {
    if (probed.has(result.kernels[dispatch.kernel])) dispatch.buffers.push(result.status);
  }
  return result;
}

export const allDispatches = (program: Program) =>
  dispatches([...program.setup, ...functionsOf(program).flatMap(({ commands }) => commands)]);
