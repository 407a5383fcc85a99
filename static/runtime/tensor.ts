// Tensors that stay on the device from one call to the next.

import { defaultDevice, largestBuffer, reserve, write } from "./device.ts";
import { deviceBytes, hostArray, lengthOf, type Tensor, toStored, typeName } from "./elements.ts";
import { RunError } from "./errors.ts";
import type { Storage } from "./program.ts";
import { type Placed, type Range, Recorder, type RecorderOptions } from "./recorder.ts";

/** Takes back a buffer that a tensor no longer needs. */
export type Home = { giveBack(buffer: GPUBuffer): void };

export interface Origin extends Pick<RecorderOptions, "staging"> {
  /** Where it is missing, the shared device. */
  device?: GPUDevice;
  homes: Home[];
  /** What the calls that made the tensor failed with, once they have run. */
  failure?: Promise<Error | undefined>;
}

export class DeviceTensor implements Placed {
  readonly shape: number[];
  readonly dtype: string;
  readonly storage: Storage;
  pieces: Range[];
  /** Why it can no longer be used. */
  fate?: string;

  constructor(
    { shape, dtype, storage = "word", pieces }: Placed,
    readonly origin: Origin,
  ) {
    [this.shape, this.dtype, this.storage, this.pieces] = [shape, dtype, storage, pieces];
  }

  /** Holds the elements from its start, as `storage` says, until the tensor is destroyed. */
  get buffer(): GPUBuffer {
    this.check();
    if (this.pieces.length === 1) return this.pieces[0][0];
    throw new RunError("too-large", "this tensor is split over several buffers");
  }

  /** Waits for the calls that make it, and rejects with what they failed with. */
  async read({ signal }: { signal?: AbortSignal } = {}): Promise<Tensor> {
    const { device = await defaultDevice(), staging } = this.origin;
    return (await readTensors(new Recorder(device, { signal, staging }), [this]))[0];
  }

  destroy(): void {
    this.release("has been destroyed");
  }

  check(): void {
    if (this.fate) throw new RunError("argument", `this tensor ${this.fate}`);
  }

  /** Lets a result have one of a donated tensor's buffers, and gives that buffer's home. */
  surrender(buffer: GPUBuffer): Home {
    const position = this.pieces.findIndex(([own]) => own === buffer);
    this.pieces.splice(position, 1);
    return this.origin.homes.splice(position, 1)[0];
  }

  release(fate: string): void {
    this.fate ??= fate;
    for (const [k, [buffer]] of this.pieces.splice(0).entries())
      this.origin.homes[k].giveBack(buffer);
  }
}

/** With one read-back for them all. */
export async function readTensors(recorder: Recorder, tensors: DeviceTensor[]): Promise<Tensor[]> {
  for (const tensor of tensors) tensor.check();
  // A tensor may be destroyed or donated while this waits.
  const reading = recorder.readPlaced(
    tensors.map((each) => ({ ...each, pieces: [...each.pieces] })),
  );
  const [results, ...failures] = await Promise.all([
    reading,
    ...tensors.map(({ origin }) => origin.failure),
  ]);
  const failure = failures.find(Boolean);
  if (failure) throw failure;
  return results;
}

/** Why `given` is not a `{shape, dtype, data}` whose data has the right type and length. */
export function malformed(given: Tensor): string | undefined {
  const isExtent = (extent: number) => Number.isInteger(extent) && extent >= 0;
  const Host =
    Array.isArray(given?.shape) && given.shape.every(isExtent) && hostArray(`${given.dtype}`);
  if (!Host) return "as {shape, dtype, data}";
  const length = lengthOf(given.shape, given.dtype);
  const isHeld = given.data instanceof Host && given.data.length === length;
  return isHeld ? undefined : `with its data in a ${Host.name} of length ${length}`;
}

export function upload(device: GPUDevice, pieces: Range[], bytes: Uint8Array): void {
  let start = 0;
  for (const [buffer, length] of pieces) {
    write(device, buffer, 0, bytes.subarray(start, start + length));
    start += length;
  }
}

/** Uploads a tensor at its own width. */
export async function toDevice(tensor: Tensor, options: { device?: GPUDevice } = {}) {
  const problem = malformed(tensor);
  if (problem) throw new RunError("argument", `expected a tensor ${problem}`);
  const { shape, dtype, data } = tensor;
  const device = options.device ?? (await defaultDevice());
  const [recorder, most] = [new Recorder(device), largestBuffer(device)];
  const bytes = toStored(data, dtype, "packed");
  const pieces: Range[] = [];
  recorder.checked(() => {
    for (let start = 0; start < (bytes.length || 1); start += most) {
      const length = Math.min(bytes.length - start, most);
      pieces.push([reserve(device, length), length]);
    }
    upload(device, pieces, bytes);
  });
  const homes = pieces.map(() => ({ giveBack: (buffer: GPUBuffer) => buffer.destroy() }));
  const origin = { device, homes, failure: recorder.failure() };
  return new DeviceTensor({ shape: [...shape], dtype, storage: "packed", pieces }, origin);
}

/** A tensor whose elements are, at their own width, in the caller's buffer, which stays theirs. */
export function fromBuffer(
  buffer: GPUBuffer,
  { shape, dtype, device }: { shape: number[]; dtype: string; device?: GPUDevice },
): DeviceTensor {
  const bytes = deviceBytes(shape, dtype, "packed");
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
  if (!(bytes <= buffer.size) || (buffer.usage & usage) !== usage) {
    const needs = `a buffer of ${bytes} bytes with the usages STORAGE and COPY_SRC`;
    throw new RunError("argument", `a tensor of ${typeName(shape, dtype)} needs ${needs}`);
  }
  const origin = { device, homes: [{ giveBack() {} }] };
  return new DeviceTensor({ shape, dtype, storage: "packed", pieces: [[buffer, bytes]] }, origin);
}
