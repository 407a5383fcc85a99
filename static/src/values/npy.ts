// NumPy's .npy and .npz files.

import { fromPacked, hostArray, lengthOf, packedSize } from "../../runtime.js";
import type { Tensor } from "../runtime/program.ts";
import { quoted, ValueError } from "./numbers.ts";
import { readZip } from "./zip.ts";

const MAGIC = [0x93, ...new TextEncoder().encode("NUMPY")];
/** NumPy's code for each element type. A file is read as the first type that has its code. */
const CODES: Record<string, string> = {
  i1: "b1",
  i8: "i1",
  i16: "i2",
  i32: "i4",
  i64: "i8",
  ui8: "u1",
  ui16: "u2",
  ui32: "u4",
  ui64: "u8",
  f16: "f2",
  f32: "f4",
  f64: "f8",
  "complex<f32>": "c8",
  "complex<f64>": "c16",
  index: "i8",
  i4: "i1",
  ui4: "u1",
};

export function readNpy(bytes: Uint8Array): Tensor {
  const damaged = new ValueError("this is not a whole .npy file");
  if (bytes.length < 12 || MAGIC.some((byte, k) => bytes[k] !== byte)) throw damaged;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = bytes[6] === 1 ? 10 + view.getUint16(8, true) : 12 + view.getUint32(8, true);
  const header = new TextDecoder().decode(bytes.subarray(10, start));
  const extents = /'shape':\s*\(([\d, ]*)\)/.exec(header);
  if (!extents) throw damaged;
  const shape = (extents[1].match(/\d+/g) ?? []).map(Number);
  const [, order, code = "a record"] = /'descr':\s*'([<>|=])([^']*)'/.exec(header) ?? [];
  const dtype = Object.keys(CODES).find((name) => CODES[name] === code);
  if (!dtype) throw new ValueError(`a .npy file must hold numbers, not ${quoted(code)}`);
  const size = packedSize(dtype);
  const end = start + lengthOf(shape, "i1") * size;
  if (!(end <= bytes.length)) throw damaged;
  let body = bytes.subarray(start, end);
  if (order === ">") body = swapped(body, hostArray(dtype).BYTES_PER_ELEMENT);
  if (/'fortran_order':\s*True/.test(header)) body = rowMajor(body, shape, size);
  return { shape, dtype, data: fromPacked(body, dtype) };
}

function swapped(bytes: Uint8Array, width: number): Uint8Array {
  return bytes.map((_, k) => bytes[k ^ (width - 1)]);
}

function rowMajor(columnMajor: Uint8Array, shape: number[], size: number): Uint8Array {
  const bytes = new Uint8Array(columnMajor.length);
  for (let source = 0; source * size < bytes.length; source++) {
    let [rest, target] = [source, 0];
    for (const extent of shape) {
      target = target * extent + (rest % extent);
      rest = Math.floor(rest / extent);
    }
    bytes.set(columnMajor.subarray(source * size, (source + 1) * size), target * size);
  }
  return bytes;
}

/** The arrays by name, in the file's order. */
export function readNpz(bytes: Uint8Array): Map<string, Tensor> {
  let members: Map<string, Uint8Array>;
  try {
    members = readZip(bytes);
  } catch (cause) {
    throw new ValueError("this is not a whole .npz file: it is damaged or cut short", { cause });
  }
  const arrays = [...members].filter(([name]) => name.endsWith(".npy"));
  return new Map(arrays.map(([name, npy]) => [name.slice(0, -4), readNpy(npy)]));
}

export function writeNpy({ shape, dtype, data }: Tensor): Uint8Array<ArrayBuffer> {
  const extents = shape.map((extent) => `${extent},`).join(" ");
  const fields = `{'descr': '<${CODES[dtype] ?? CODES.f32}', 'fortran_order': False, 'shape': (${extents})}`;
  const start = Math.ceil((fields.length + 11) / 64) * 64;
  const bytes = new Uint8Array(start + data.byteLength);
  bytes.set([...MAGIC, 1, 0]);
  new DataView(bytes.buffer).setUint16(8, start - 10, true);
  bytes.set(new TextEncoder().encode(`${fields.padEnd(start - 11)}\n`), 10);
  bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), start);
  return bytes;
}
