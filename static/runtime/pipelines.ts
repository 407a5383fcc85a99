// Builds a program's pipelines, side by side.

import { nothing, RunError } from "./errors.ts";
import { overrides } from "./f16_rounding.ts";
import type { Kernel } from "./program.ts";

export const PUSH_CONSTANT_GROUP = 3;
const BINDING_TYPES = { read: "read-only-storage", read_write: "storage" } as const;

/** Kernels with equal bindings share a layout, so a bind group may stay set between them. An
 * automatic layout would also drop the bindings that a shader happens not to use. */
export class Pipelines {
  #layouts = new Map<string, GPUBindGroupLayout>();
  built: { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout }[] = [];
  emptyGroup: GPUBindGroup;

  constructor(readonly device: GPUDevice) {
    this.emptyGroup = device.createBindGroup({ layout: this.layout([]), entries: [] });
  }

  layout(types: GPUBufferBindingType[]): GPUBindGroupLayout {
    const visibility = GPUShaderStage.COMPUTE;
    const entries = types.map((type, binding) => ({ binding, visibility, buffer: { type } }));
    const layout = this.#layouts.get(`${types}`) ?? this.device.createBindGroupLayout({ entries });
    this.#layouts.set(`${types}`, layout);
    return layout;
  }

  async build(kernels: Kernel[]): Promise<void> {
    this.built = await Promise.all(kernels.map((kernel) => this.#build(kernel)));
  }

  async #build({ name, wgsl, bindings, push_constants, lines }: Kernel) {
    const { device } = this;
    device.pushErrorScope("validation");
    const groups = [bindings.map(({ access }): GPUBufferBindingType => BINDING_TYPES[access])];
    if (push_constants) groups[PUSH_CONSTANT_GROUP] = ["uniform"];
    const bindGroupLayouts = Array.from(groups, (types = []) => this.layout(types));
    const layout = device.createPipelineLayout({ bindGroupLayouts });
    const module = device.createShaderModule({ code: wgsl });
    const cause = device.popErrorScope().catch(nothing);
    try {
      const compute = { module, entryPoint: "main", constants: await overrides(device, wgsl) };
      const pipeline = await device.createComputePipelineAsync({ layout, compute });
      return { pipeline, layout: bindGroupLayouts[0] };
    } catch (error) {
      // Firefox gives the details only here.
      const details = (await module.getCompilationInfo().catch(nothing))?.messages
        .filter(({ type }) => type === "error")
        .map(({ lineNum, linePos, message }) => `${lineNum}:${linePos}: ${message.trim()}`);
      const reason = details?.join("\n") || ((await cause) ?? (error as Error)).message;
      throw new RunError("shader", `WebGPU refused the kernel ${name}: ${reason}`, lines[0]);
    }
  }
}
