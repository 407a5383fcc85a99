// Gives the tensors of .npy, .npz, .bin and image files to the arguments that they suit.

import { lengthOf, packedSize, type Tensor, typeName } from "../../runtime.js";
import type { Parameter } from "../compiler/index.ts";
import { argumentLines, setArguments, shapeOf } from "../state/arguments.ts";
import { attach, attachments } from "../state/workspace.ts";
import { parseValue, readNpy, readNpz } from "../values/index.ts";
import { isImageType, readImage } from "./images.ts";

/** The arrays of an .npz that are results, such as `out0`, `output_1` or `expected`. */
const EXPECTED = /^(?:out(?:put)?|result|expected)s?_?(\d*)$/i;
const NUMBERED_INPUT = /^(?:in(?:put)?|arg|arr)_?(\d+)$/i;

/** The arguments being given files. None is given two, and one with no file yet comes first. */
class Placement {
  files = new Map(attachments.value.files);
  lines = new Map<number, string>();

  constructor(readonly inputs: Parameter[]) {}

  find(name: string, what: string, suits: (input: Parameter, k: number) => boolean): number {
    const stem = name.replace(/\.\w+$/, "");
    const named = (k: number) =>
      argumentLines.value[k]?.endsWith(`@${name}`) ||
      this.inputs[k].name.replace("%", "") === stem ||
      NUMBERED_INPUT.exec(stem)?.[1] === String(k);
    const free = [...this.inputs.keys()].filter(
      (k) => !this.lines.has(k) && suits(this.inputs[k], k),
    );
    const found =
      free.find(named) ?? free.find((k) => !argumentLines.value[k]?.includes("@")) ?? free[0];
    if (found !== undefined) return found;
    const types = this.inputs.map(({ shape, dtype }) => typeName(shape, dtype)).join(", ");
    throw new Error(`no argument takes ${what}. The function takes (${types})`);
  }

  give(k: number, name: string, content: Tensor | Uint8Array, type = ""): void {
    this.files.set(name, content);
    this.lines.set(k, `${type}@${name}`);
  }

  giveTensor(name: string, tensor: Tensor): void {
    const what = `the ${typeName(tensor.shape, tensor.dtype)} of ${name}`;
    this.give(
      this.find(name, what, (input) => accepts(input, tensor)),
      name,
      tensor,
    );
  }
}

function accepts(input: Parameter, tensor: Tensor): boolean {
  try {
    return Boolean(parseValue("@file", input, new Map([["file", tensor]])));
  } catch {
    return false;
  }
}

/** Places the arguments of an .npz, and gives its expected results. */
function placeArchive(arrays: Map<string, Tensor>, placement: Placement): Map<number, Tensor> {
  const expected = new Map<number, Tensor>();
  for (const [name, tensor] of arrays) {
    const result = EXPECTED.exec(name);
    if (result) expected.set(result[1] ? Number(result[1]) : expected.size, tensor);
    else placement.giveTensor(`${name}.npy`, tensor);
  }
  return expected;
}

export async function giveValues(file: File, inputs: Parameter[]): Promise<void> {
  const name = file.name.trim();
  const placement = new Placement(inputs);
  let { expected } = attachments.value;
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/\.npz$/i.test(name)) {
    expected = placeArchive(readNpz(bytes), placement);
  } else if (/\.npy$/i.test(name)) {
    placement.giveTensor(name, readNpy(bytes));
  } else if (/\.bin$/i.test(name)) {
    const size = (input: Parameter, k: number) =>
      lengthOf(shapeOf(input, k), "i1") * packedSize(input.dtype);
    const k = placement.find(
      name,
      `${bytes.length} bytes`,
      (input, k) => size(input, k) === bytes.length,
    );
    placement.give(k, name, bytes, `${typeName(shapeOf(inputs[k], k), inputs[k].dtype)}=`);
  } else {
    const k = placement.find(name, "an image (HxW, HxWxC or CxHxW)", isImageType);
    placement.give(k, name, await readImage(file, inputs[k]));
  }
  attach({ files: placement.files, expected });
  setArguments(inputs, placement.lines);
}
