// Reads a safetensors file from start to end: the length of a JSON header, the header, and the
// tensors' bytes.

import { packedSize } from "./elements.ts";
import { RunError } from "./errors.ts";

export const SAFETENSORS_TYPES: Record<string, string> = {
  ...{ BOOL: "i1", BF16: "bf16", F16: "f16", F32: "f32", F64: "f64", C64: "complex<f32>" },
  ...{ I8: "i8", I16: "i16", I32: "i32", I64: "i64" },
  ...{ U8: "ui8", U16: "ui16", U32: "ui32", U64: "ui64" },
  ...{ F8_E4M3: "f8E4M3FN", F8_E5M2: "f8E5M2", F8_E8M0: "f8E8M0FNU" },
  ...{ F8_E4M3FNUZ: "f8E4M3FNUZ", F8_E5M2FNUZ: "f8E5M2FNUZ" },
};
/** The format's own limit. */
const LONGEST_HEADER = 100_000_000;

/** `start` and `end` count bytes from the start of the file. */
export interface Entry {
  name: string;
  dtype: string;
  shape: number[];
  start: number;
  end: number;
}

export class SafetensorsReader {
  #reader: ReadableStreamDefaultReader<Uint8Array>;
  #pending: Uint8Array = new Uint8Array();
  #position = 0;

  /** `size` is the file's, where it is known. */
  constructor(
    readonly name: string,
    stream: ReadableStream<Uint8Array>,
    readonly size = Infinity,
  ) {
    this.#reader = stream.getReader();
  }

  /** The tensors, in the order of their bytes. */
  async header(): Promise<Entry[]> {
    const first = await this.bytes(0, 9);
    const length = Number(new DataView(first.buffer).getBigUint64(0, true));
    if (length < 2 || length > Math.min(LONGEST_HEADER, this.size - 8) || first[8] !== 0x7b) {
      throw this.#damaged("it does not start with a header");
    }
    const text = `{${new TextDecoder().decode(await this.bytes(9, 8 + length))}`;
    let entries: Entry[];
    try {
      const { __metadata__, ...tensors } = JSON.parse(text);
      entries = Object.keys(tensors).map((name) => {
        const { dtype, shape, data_offsets } = tensors[name];
        const [start, end] = data_offsets.map((offset: number) => 8 + length + offset);
        return {
          name,
          dtype: SAFETENSORS_TYPES[dtype] ?? `${dtype}`,
          shape: [...shape],
          start,
          end,
        };
      });
    } catch (error) {
      throw this.#damaged(`its header is damaged (${(error as Error).message})`);
    }
    entries.sort((a, b) => a.start - b.start || a.end - b.end);
    let reached = 8 + length;
    for (const { name, dtype, shape, start, end } of entries) {
      const bytes = shape.reduce((a, b) => a * b, packedSize(dtype));
      const isSized = end - start === bytes || !Object.values(SAFETENSORS_TYPES).includes(dtype);
      if (!(start === reached && start <= end && end <= this.size && isSized)) {
        throw this.#damaged(`the bytes of '${name}' are not where its header says`);
      }
      reached = end;
    }
    return entries;
  }

  /** What lies before `start` is passed over, and cannot be asked for again. */
  async bytes(start: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(end - start);
    while (this.#position < end) {
      if (!this.#pending.length) {
        const { value } = await this.#reader.read();
        if (!value) throw this.#damaged("it ends too soon");
        this.#pending = value;
      }
      const boundary = this.#position < start ? start : end;
      const part = this.#pending.subarray(0, boundary - this.#position);
      if (this.#position >= start) bytes.set(part, this.#position - start);
      this.#position += part.length;
      this.#pending = this.#pending.subarray(part.length);
    }
    return bytes;
  }

  close(): void {
    this.#reader.cancel().catch(() => {});
  }

  #damaged(reason: string): RunError {
    return new RunError("program", `${this.name} cannot be read as safetensors: ${reason}`);
  }
}

export function readHeader(file: Blob, name: string): Promise<Entry[]> {
  const reader = new SafetensorsReader(name, file.stream(), file.size);
  return reader.header().finally(() => reader.close());
}
