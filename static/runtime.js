// @ts-check
// Replays a compiled Program on WebGPU. compiler_bridge/runtime does the same natively.
// The documented API is `load` and `RunError`; the other exports serve the playground.

/** @import * as T from "./src/runtime/program.ts" */
/** @typedef {T.Program} Program */
/** @typedef {T.Tensor} Tensor */

const VERSION = 1;
const PUSH_CONSTANT_GROUP = 3;
// A long counted loop is sent in pieces, which bounds its memory and lets it be stopped.
const COMMANDS_PER_SUBMIT = 2048;
const BINDING_TYPES = /** @type {const} */ ({ read: "read-only-storage", read_write: "storage" });
const FEATURES = ["shader-f16", "subgroups", "timestamp-query"];
const LIMITS = /^max(BufferSize|StorageBuffer(Binding|sPer)|Compute)/;

/** Element types that borrow another's typed array. @type {Record<string, string>} */
const HELD_AS = { i1: "ui8", index: "i64", bf16: "f32" };
/** @type {Record<string, (a: number, b: number) => number>} */
const OPERATORS = {
  "+": (a, b) => a + b,
  "*": (a, b) => a * b,
  min: Math.min,
  max: Math.max,
  "//": (a, b) => (b ? Math.floor(a / b) : 0),
  "%": (a, b) => (b ? a - b * Math.floor(a / b) : 0),
};

/** A load or a run failed. `line` is the source line to blame, where there is one. */
export class RunError extends Error {
  name = "RunError";

  /** @param {T.FailureKind} kind @param {string} message @param {number} [line] */
  constructor(kind, message, line) {
    super(line === undefined ? message : `line ${line}: ${message}`);
    this.kind = kind;
    this.line = line;
  }
}

/** @type {(size: T.Size, sizes: number[]) => number} */
export function evaluate(size, sizes) {
  if (typeof size === "number") return size;
  if (size[0] === "size") return sizes[size[1]];
  return OPERATORS[size[0]](evaluate(size[1], sizes), evaluate(size[2], sizes));
}

/** Every dispatch once, in the order written. @type {(commands: T.Command[]) => T.Dispatch[]} */
export function dispatches(commands) {
  return commands.flatMap((command) => {
    if (command.op === "dispatch") return [command];
    if (command.op === "repeat") return dispatches(command.body);
    if (command.op === "while") return dispatches([...command.test, ...command.body]);
    return command.op === "branch" ? dispatches([...command.then, ...command.otherwise]) : [];
  });
}

/** @type {(shape: (number | null)[], dtype: string) => string} */
export const typeName = (shape, dtype) => [...shape.map((n) => n ?? "?"), dtype].join("x");
/** The length of a tensor's typed array. @type {(shape: number[], dtype: string) => number} */
export const lengthOf = (shape, dtype) =>
  shape.reduce((a, b) => a * b, dtype.startsWith("complex") ? 2 : 1);
/** Chromium rejects every promise of a crashed device; a read then reports the loss. */
const nothing = () => null;
/** @type {(value: number, multiple: number) => number} */
const roundUp = (value, multiple) => Math.ceil(value / multiple) * multiple;

/** The typed array of an element type. @type {(dtype: string) => any} */
export function hostArray(dtype) {
  const [, kind, bits] = /(ui|i|f)(\d+)/.exec(HELD_AS[dtype] ?? dtype) ?? [];
  const integer = (bits === "64" ? "Big" : "") + (kind === "i" ? "Int" : "Uint");
  return Reflect.get(globalThis, `${kind === "f" ? "Float" : integer}${bits}Array`);
}

/** Every element takes one word on the device, or two. @type {(dtype: string) => any} */
const deviceArray = (dtype) =>
  hostArray(/i64|index/.test(dtype) ? dtype : dtype.replace(/\d+/, "32"));
/** @type {(shape: number[], dtype: string) => number} */
export const deviceBytes = (shape, dtype) =>
  lengthOf(shape, dtype) * deviceArray(dtype).BYTES_PER_ELEMENT;

/** @type {(data: any, dtype: string) => Uint32Array} */
function toWords(data, dtype) {
  const widened = data instanceof deviceArray(dtype) ? data : new (deviceArray(dtype))(data);
  const elements = dtype === "i1" ? widened.map(Boolean) : widened;
  return new Uint32Array(elements.buffer, elements.byteOffset, elements.byteLength / 4);
}

/** @type {(bytes: ArrayBuffer, dtype: string) => T.TensorData} */
function fromWords(bytes, dtype) {
  const [Host, Device] = [hostArray(dtype), deviceArray(dtype)];
  if (dtype === "i1") return new Uint8Array(new Int32Array(bytes).map((word) => word & 1));
  return Host === Device ? new Host(bytes) : new Host(new Device(bytes));
}

/** The bytes of an element in a constant or a raw file. @type {(dtype: string) => number} */
export const packedSize = (dtype) =>
  dtype === "bf16" ? 2 : lengthOf([], dtype) * hostArray(dtype).BYTES_PER_ELEMENT;

/** @type {(view: ArrayBufferView, dtype: string) => T.TensorData} */
export function fromPacked(view, dtype) {
  // The copy aligns the elements.
  const bytes = view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength);
  if (dtype !== "bf16") return new (hostArray(dtype))(bytes);
  return new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer);
}

/** @type {(constant: T.Constant, resources: T.Resources) => ArrayBufferView} */
export function constantBytes({ dtype, count, data, resource }, resources) {
  if (data !== null) return Uint8Array.fromBase64(data);
  const name = `dense_resource<${resource}>`;
  if (resource === null || !Object.hasOwn(resources, resource)) {
    const advice = "export the model with its dialect_resources block";
    throw new RunError("program", `the weights of ${name} are missing: ${advice}`);
  }
  const [given, wanted] = [resources[resource].byteLength, count * packedSize(dtype)];
  if (given === wanted) return resources[resource];
  throw new RunError("program", `${name} has ${given} bytes, but its type takes ${wanted}`);
}

/** Checks the arguments, and gives the values of `program.sizes` that they imply.
 * @type {(program: Program, inputs: T.Argument[]) => number[]} */
export function boundSizes(program, inputs) {
  const types = program.inputs.map(({ shape, dtype }) => typeName(shape, dtype));
  if (inputs?.length !== types.length) {
    const takes = `${types.length} argument${types.length === 1 ? "" : "s"} (${types.join(", ")})`;
    throw new RunError("argument", `@${program.function} takes ${takes}, not ${inputs?.length}`);
  }
  program.inputs.forEach((declared, k) => {
    const problem = mismatch(declared, asSignless(inputs[k], declared.dtype));
    const name = `argument ${k + 1} (${declared.name})`;
    if (problem) throw new RunError("argument", `${name}: expected ${types[k]}, ${problem}`);
  });
  const sizes = program.sizes.map(({ input, axis }) =>
    axis === null ? Number(inputs[input].data?.[0]) : inputs[input].shape[axis],
  );
  const unmet = program.requirements.find(({ size }) => evaluate(size, sizes) < 0);
  if (!unmet) return sizes;
  const facts = [...new Set(sizesIn(unmet.size))]
    .sort((a, b) => a - b)
    .map((k) => {
      const { input, axis } = program.sizes[k];
      const argument = `argument ${input + 1} (${program.inputs[input].name}) is ${sizes[k]}`;
      return axis === null ? argument : `axis ${axis} of ${argument}`;
    });
  const message = unmet.message + (facts.length ? `: ${facts.join(" and ")}` : "");
  throw new RunError("argument", message, unmet.line);
}

/** @type {(size: T.Size) => number[]} */
function sizesIn(size) {
  if (typeof size === "number") return [];
  return size[0] === "size" ? [size[1]] : [...sizesIn(size[1]), ...sizesIn(size[2])];
}

/** MLIR's `i8` has no sign, so PyTorch's uint8 array is the `i8` with the same bits.
 * @type {<A extends T.Argument>(given: A, dtype: string | undefined) => A} */
export function asSignless(given, dtype) {
  if (given?.dtype !== `u${dtype}` || !dtype) return given;
  const isHeld = given.data instanceof hostArray(given.dtype);
  return { ...given, dtype, data: isHeld ? new (hostArray(dtype))(given.data) : given.data };
}

/** @type {(declared: T.Input, given: any) => string | undefined} */
function mismatch({ shape, dtype }, given) {
  if (!Array.isArray(given?.shape)) return "as {shape, dtype, data}";
  const fits = shape.every((n, axis) => {
    const extent = given.shape[axis];
    return Number.isInteger(extent) && extent >= 0 && (n ?? extent) === extent;
  });
  if (!fits || given.shape.length !== shape.length || given.dtype !== dtype) {
    return `but got ${typeName(given.shape, given.dtype)}`;
  }
  const [Host, length] = [hostArray(dtype), lengthOf(given.shape, dtype)];
  const isHeld = given.buffer || (given.data instanceof Host && given.data.length === length);
  return isHeld ? undefined : `with its data in a ${Host.name} of length ${length}`;
}

/** @type {Promise<GPUDevice> | undefined} */
let shared;

/** The device that modules share, with all that its adapter offers. A lost one is replaced. */
export function defaultDevice() {
  if (shared) return shared;
  shared = requestDevice();
  const forget = () => (shared = undefined);
  shared.then((device) => device.lost).then(forget, forget);
  return shared;
}

async function requestDevice() {
  /** @type {any} */
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  const needs = "it needs a browser that supports it, a GPU driver, and HTTPS or localhost";
  if (!adapter) throw new RunError("unavailable", `WebGPU is not available: ${needs}`);
  const limits = Object.keys(GPUSupportedLimits.prototype).filter((name) => LIMITS.test(name));
  return adapter.requestDevice({
    requiredFeatures: FEATURES.filter((name) => adapter.features.has(name)),
    requiredLimits: Object.fromEntries(limits.map((name) => [name, adapter.limits[name]])),
  });
}

/** @type {(device: GPUDevice, kernel: T.Kernel) => Promise<GPUComputePipeline>} */
async function buildPipeline(device, kernel) {
  // An automatic layout would drop the bindings that the shader happens not to use.
  /** @type {GPUBufferBindingType[][]} */
  const groups = [kernel.bindings.map(({ access }) => BINDING_TYPES[access])];
  if (kernel.push_constants) groups[PUSH_CONSTANT_GROUP] = ["uniform"];
  const visibility = GPUShaderStage.COMPUTE;
  device.pushErrorScope("validation");
  const bindGroupLayouts = Array.from(groups, (types = []) =>
    device.createBindGroupLayout({
      entries: types.map((type, binding) => ({ binding, visibility, buffer: { type } })),
    }),
  );
  const layout = device.createPipelineLayout({ bindGroupLayouts });
  const compute = { module: device.createShaderModule({ code: kernel.wgsl }), entryPoint: "main" };
  const cause = device.popErrorScope().catch(nothing);
  return device.createComputePipelineAsync({ layout, compute }).catch(async (error) => {
    const message = `WebGPU refused the kernel ${kernel.name}: ${((await cause) ?? error).message}`;
    throw new RunError("shader", message, kernel.lines[0]);
  });
}

/** Turns commands into as few compute passes, submits and read-backs as they allow. */
export class Recorder {
  /** @type {GPUCommandEncoder | undefined} */ #encoder;
  /** @type {GPUComputePassEncoder | undefined} */ #pass;
  /** @type {Promise<GPUError | null>[]} */ #errors = [];
  #recorded = 0;
  /** When the device last finished its work. */
  doneAt = 0;

  /** @param {GPUDevice} device @param {AbortSignal} [signal] @param {T.Observer} [observe] */
  constructor(device, signal, observe) {
    this.device = device;
    this.signal = signal;
    this.observe = observe;
  }

  /** Does `work`; the next read rejects if WebGPU objected. A device has one stack of error
   * scopes, so none may stay open across an await. @type {<R>(work: () => R) => R} */
  checked(work) {
    const filters = /** @type {const} */ (["validation", "internal", "out-of-memory"]);
    for (const filter of filters) this.device.pushErrorScope(filter);
    try {
      return work();
    } finally {
      this.#errors.push(...filters.map(() => this.device.popErrorScope().catch(nothing)));
    }
  }

  /** @type {(plan: T.Plan, commands: T.Command[]) => Promise<void>} */
  async replay(plan, commands) {
    const { buffers, sizes } = plan;
    for (const command of commands) {
      if (command.op === "dispatch") {
        const launch = /** @type {T.Launch} */ (plan.launches.get(command));
        if (this.observe) await this.observe(launch, plan, this);
        else this.dispatch(launch);
      } else if (command.op === "copy") {
        this.copy(buffers[command.source], buffers[command.target], evaluate(command.bytes, sizes));
      } else if (command.op === "repeat") {
        for (let left = evaluate(command.count, sizes); left > 0; left--) {
          await this.replay(plan, command.body);
          if (++this.#recorded >= COMMANDS_PER_SUBMIT) await this.read([]);
        }
      } else if (command.op === "while") {
        await this.replay(plan, command.test);
        while (await this.#firstWord(buffers[command.condition])) {
          await this.replay(plan, [...command.body, ...command.test]);
        }
      } else {
        const taken = await this.#firstWord(buffers[command.condition]);
        await this.replay(plan, taken ? command.then : command.otherwise);
      }
    }
  }

  /** @type {(launch: T.Launch, timestampWrites?: GPUComputePassTimestampWrites) => void} */
  dispatch({ pipeline, groups, grid }, timestampWrites) {
    if (grid.some((count) => count <= 0)) return;
    this.#pass ??= this.outsidePass().beginComputePass({ timestampWrites });
    this.#pass.setPipeline(pipeline);
    for (const [index, group] of groups.entries()) this.#pass.setBindGroup(index, group);
    this.#pass.dispatchWorkgroups(grid[0], grid[1], grid[2]);
    this.#recorded++;
  }

  /** @type {(source: GPUBuffer, target: GPUBuffer, bytes: number, offset?: number) => void} */
  copy(source, target, bytes, offset = 0) {
    if (bytes <= 0 || source === target) return;
    this.outsidePass().copyBufferToBuffer(source, 0, target, offset, bytes);
  }

  /** The command encoder, with no pass open. */
  outsidePass() {
    this.#pass?.end();
    this.#pass = undefined;
    this.#encoder ??= this.device.createCommandEncoder();
    return this.#encoder;
  }

  submit() {
    this.signal?.throwIfAborted();
    this.checked(() => this.device.queue.submit([this.outsidePass().finish()]));
    this.#encoder = undefined;
    this.#recorded = 0;
  }

  /** Submits all that is recorded, waits, and gives the first bytes of each buffer.
   * @type {(ranges: [GPUBuffer, number][]) => Promise<ArrayBuffer[]>} */
  async read(ranges) {
    const { device, signal } = this;
    const offsets = [0];
    for (const [k, [, bytes]] of ranges.entries()) offsets.push(offsets[k] + bytes);
    const size = Math.max(offsets[ranges.length], 4);
    if (size > device.limits.maxBufferSize && ranges.length > 1) {
      return [...(await this.read(ranges.slice(0, 1))), ...(await this.read(ranges.slice(1)))];
    }
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging = this.checked(() => device.createBuffer({ size, usage }));
    const stop = () => staging.destroy();
    try {
      for (const [k, [from, n]] of ranges.entries()) this.copy(from, staging, n, offsets[k]);
      this.submit();
      const done = device.queue.onSubmittedWorkDone().catch(nothing);
      const finished = done.then(() => performance.now());
      const mapped = this.checked(() => staging.mapAsync(GPUMapMode.READ));
      signal?.addEventListener("abort", stop);
      const failure = await mapped.catch((error) => error);
      signal?.removeEventListener("abort", stop);
      signal?.throwIfAborted();
      const error = (await Promise.all(this.#errors.splice(0))).find(Boolean);
      if (error) {
        const kind = error instanceof GPUOutOfMemoryError ? "too-large" : "gpu";
        throw new RunError(kind, `WebGPU failed: ${error.message}`);
      }
      // A valid buffer that we did not destroy fails to map only where its device is gone.
      if (failure) throw new RunError("device-lost", `the GPU device was lost: ${failure.message}`);
      this.doneAt = await finished;
      const bytes = staging.getMappedRange();
      return ranges.map((_, k) => bytes.slice(offsets[k], offsets[k + 1]));
    } finally {
      stop();
    }
  }

  /** @type {(plan: T.Plan, stored: T.StoredTensor[]) => Promise<Tensor[]>} */
  async tensors({ buffers, sizes }, stored) {
    const shapes = stored.map(({ shape }) => shape.map((n) => Math.max(evaluate(n, sizes), 0)));
    const bytes = await this.read(
      stored.map(({ buffer, dtype }, k) => [buffers[buffer], deviceBytes(shapes[k], dtype)]),
    );
    const data = stored.map(({ dtype }, k) => fromWords(bytes[k], dtype));
    return stored.map(({ dtype }, k) => ({ shape: shapes[k], dtype, data: data[k] }));
  }

  /** @type {(buffer: GPUBuffer) => Promise<number>} */
  async #firstWord(buffer) {
    return new Uint32Array((await this.read([[buffer, 4]]))[0])[0];
  }
}

/** A buffer for `bytes`: `old` where that is the right size, else a new one in its place.
 * @type {(device: GPUDevice, bytes: number, old?: GPUBuffer) => GPUBuffer} */
export function reserve(device, bytes, old) {
  const size = Math.max(roundUp(bytes, 16), 16);
  const limit = Math.min(device.limits.maxBufferSize, device.limits.maxStorageBufferBindingSize);
  if (size > limit) {
    const message = `a tensor of ${size} bytes is too large for this adapter`;
    throw new RunError("too-large", `${message}, whose limit is ${limit} bytes`);
  }
  if (old?.size === size) return old;
  old?.destroy();
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  return device.createBuffer({ size, usage });
}

/** Allocates buffers and binds commands to them, each with its own slot of push constants.
 * @type {(module: Module, commands: T.Command[], sizes?: number[]) => T.Plan} */
function makePlan({ device, program, pipelines, buffers, uniforms }, commands, sizes = []) {
  for (const [k, { bytes, role }] of program.buffers.entries()) {
    const wanted = commands === program.setup ? typeof bytes === "number" : role === "call";
    if (wanted) buffers[k] = reserve(device, evaluate(bytes, sizes), buffers[k]);
  }
  const launches = new Map();
  let offset = 0;
  for (const dispatch of dispatches(commands)) {
    const grid = dispatch.grid.map((count) => evaluate(count, sizes));
    if (Math.max(...grid) > device.limits.maxComputeWorkgroupsPerDimension) {
      throw new RunError("too-large", "the tensor is too large for this adapter", dispatch.line);
    }
    const [pipeline, size] = [pipelines[dispatch.kernel], 4 * dispatch.push_constants.length];
    /** @type {GPUBufferBinding[][]} */
    const bound = [dispatch.buffers.map((index) => ({ buffer: buffers[index] }))];
    if (size) bound[PUSH_CONSTANT_GROUP] = [{ buffer: uniforms, offset, size: roundUp(size, 16) }];
    const groups = Array.from(bound, (resources = [], group) => {
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      return device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries });
    });
    launches.set(dispatch, { dispatch, pipeline, groups, grid, offset });
    offset += slotBytes(dispatch);
  }
  return { sizes, buffers, launches, words: new Uint32Array(offset / 4) };
}

/** A binding's offset is a multiple of 256. @type {(dispatch: T.Dispatch) => number} */
const slotBytes = (dispatch) => roundUp(4 * dispatch.push_constants.length, 256);

export class Module {
  /** @type {GPUBuffer[]} */ buffers = [];
  /** @type {T.Plan | undefined} */ #plan;
  /** @type {Promise<unknown>} */ #queue = Promise.resolve();
  #destroyed = false;
  /** Milliseconds that the last run took until the device had finished, and from then on. */
  times = { run: 0, readBack: 0 };

  /** @param {Program} program @param {GPUDevice} device @param {GPUComputePipeline[]} pipelines */
  constructor(program, device, pipelines) {
    this.program = program;
    this.device = device;
    this.pipelines = pipelines;
    const all = dispatches([...program.setup, ...program.commands]);
    const size = all.reduce((sum, dispatch) => sum + slotBytes(dispatch), 16);
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.uniforms = device.createBuffer({ size, usage });
  }

  /** Overlapping runs take turns. `work` records what to run in place of one plain call.
   * @type {(inputs: T.Argument[], options?: T.RunOptions) => Promise<Tensor[]>} */
  run(inputs, { signal, observe, work } = {}) {
    work ??= (recorder) => this.record(recorder, inputs);
    const results = this.#queue.then(async () => {
      const [start, recorder] = [performance.now(), new Recorder(this.device, signal, observe)];
      const outputs = await this.#execute(recorder, work, this.program.outputs);
      this.times = { run: recorder.doneAt - start, readBack: performance.now() - recorder.doneAt };
      return outputs;
    });
    this.#queue = results.catch(nothing);
    return results;
  }

  destroy() {
    this.#destroyed = true;
    for (const buffer of [...this.buffers, this.uniforms]) buffer?.destroy();
  }

  /** Records one call. @type {(recorder: Recorder, inputs: T.Argument[]) => Promise<T.Plan>} */
  record(recorder, inputs) {
    if (this.#destroyed) throw new RunError("program", "the module has been destroyed");
    const { program, device, buffers } = this;
    const sizes = boundSizes(program, inputs);
    if (String(this.#plan?.sizes) !== String(sizes)) this.#plan = undefined;
    this.#plan ??= recorder.checked(() => makePlan(this, program.commands, sizes));
    const words = program.inputs.map(({ dtype }, k) =>
      toWords(asSignless(inputs[k], dtype).data ?? [], dtype),
    );
    for (const [k, { buffer }] of program.inputs.entries()) {
      if (buffer === null) continue;
      const { shape, dtype, buffer: source } = inputs[k];
      if (source) recorder.copy(source, buffers[buffer], deviceBytes(shape, dtype));
      else recorder.checked(() => device.queue.writeBuffer(buffers[buffer], 0, words[k]));
    }
    return this.#replay(recorder, this.#plan, program.commands, words);
  }

  /** @type {(recorder: Recorder, resources: T.Resources) => Promise<void>} */
  async setUp(recorder, resources) {
    const { buffers, constants, setup } = this.program;
    const plan = recorder.checked(() => makePlan(this, setup));
    for (const [k, { constant }] of buffers.entries()) {
      if (constant === undefined) continue;
      const { dtype } = constants[constant];
      const data = fromPacked(constantBytes(constants[constant], resources), dtype);
      this.device.queue.writeBuffer(this.buffers[k], 0, toWords(data, dtype));
    }
    await this.#execute(recorder, () => this.#replay(recorder, plan, setup, []), []);
    for (const [k, { role }] of buffers.entries()) if (role === "setup") this.buffers[k].destroy();
  }

  /** @type {(r: Recorder, plan: T.Plan, c: T.Command[], inputs: Uint32Array[]) => Promise<T.Plan>} */
  async #replay(recorder, plan, commands, inputs) {
    for (const { dispatch, offset } of plan.launches.values()) {
      const words = dispatch.push_constants.map((word) =>
        "size" in word ? evaluate(word.size, plan.sizes) : inputs[word.input][word.word],
      );
      plan.words.set(words, offset / 4);
    }
    this.device.queue.writeBuffer(this.uniforms, 0, plan.words);
    await recorder.replay(plan, commands);
    return plan;
  }

  /** @type {(recorder: Recorder, work: T.Work, wanted: T.StoredTensor[]) => Promise<Tensor[]>} */
  async #execute(recorder, work, wanted) {
    const { status: buffer, assertions } = this.program;
    if (buffer === null) return recorder.tensors(await work(recorder), wanted);
    recorder.outsidePass().clearBuffer(this.buffers[buffer]);
    const stored = [{ buffer, dtype: "i32", shape: [] }, ...wanted];
    const [{ data }, ...results] = await recorder.tensors(await work(recorder), stored);
    const failed = assertions[Number(data[0]) - 1];
    if (failed) throw new RunError("assertion", `assertion failed: ${failed.message}`, failed.line);
    return results;
  }
}

/** Builds the pipelines, uploads the constants and runs the setup commands.
 * @type {(program: Program, options?: T.LoadOptions) => Promise<Module>} */
export async function load(program, { device, resources = {}, signal, observe } = {}) {
  const version = `this is Program version ${program?.version}; version ${VERSION} is supported`;
  if (![1, 2].includes(program?.version)) throw new RunError("program", version);
  const gpu = device ?? (await defaultDevice());
  const lacking = program.features.find((feature) => !gpu.features.has(feature));
  if (lacking) throw new RunError("program", `this adapter lacks the feature ${lacking}`);
  const pipelines = await Promise.all(program.kernels.map((kernel) => buildPipeline(gpu, kernel)));
  const module = new Module(program, gpu, pipelines);
  await module.setUp(new Recorder(gpu, signal, observe), resources).catch((error) => {
    module.destroy();
    throw error;
  });
  return module;
}
