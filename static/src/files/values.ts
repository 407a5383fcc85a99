// Gives the tensors of .npy, .npz, .bin and image files to the arguments that they suit.

import { type Tensor, typeName } from "../../runtime.js";
import type { Parameter, Signature } from "../compiler/index.ts";
import { setArguments, undoably } from "../state/arguments.ts";
import { argumentOf, argumentsThatTake, lineFor } from "../state/attached.ts";
import { messageOf } from "../state/notices.ts";
import { snapshot } from "../state/snapshot.ts";
import { attachments, calledSample, opening } from "../state/workspace.ts";
import type { Attachments, ValueFile } from "../storage/attachments.ts";
import { readNpy, readNpz } from "../values/index.ts";
import { imageTensor, isImageType } from "./images.ts";
import { firstNumber, placeAll } from "./placement.ts";

/** The arrays of an .npz that are results, such as `out0`, `output_1` or `expected`. */
const EXPECTED = /^(?:out(?:put)?|result|expected)s?_?(\d*)$/i;

/** An image becomes a tensor only once its argument, and so its layout, is known. */
interface Value {
  name: string;
  content: ValueFile | ImageBitmap;
  file: File;
}

const stemOf = (name: string) => name.replace(/\.\w+$/, "");

async function valuesIn(file: File): Promise<Value[]> {
  const name = file.name.trim();
  if (file.type.startsWith("image/"))
    return [{ name, file, content: await createImageBitmap(file) }];
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/\.bin$/i.test(name)) return [{ name, file, content: bytes }];
  if (/\.npy$/i.test(name)) return [{ name, file, content: readNpy(bytes) }];
  const arrays = readNpz(bytes);
  if (!arrays.size) throw new Error("it holds no arrays");
  // The one array of np.savez(file, array) has no name but its file's.
  const isUnnamed = arrays.size === 1 && arrays.has("arr_0");
  return [...arrays].map(([member, content]) => {
    return { name: `${isUnnamed ? stemOf(name) : member}.npy`, file, content };
  });
}

const isExpected = ({ name, file }: Value) =>
  /\.npz$/i.test(file.name.trim()) && EXPECTED.test(stemOf(name));

function fitsOf({ content }: Value, inputs: Parameter[]): number[] {
  if (!(content instanceof ImageBitmap)) return argumentsThatTake(content, inputs);
  return [...inputs.keys()].filter((k) => isImageType(inputs[k]));
}

function misfit({ name, content }: Value, inputs: Parameter[]): string {
  const types = inputs.map(({ shape, dtype }) => typeName(shape, dtype)).join(", ");
  const what =
    content instanceof ImageBitmap
      ? "an image (HxW, HxWxC or CxHxW)"
      : content instanceof Uint8Array
        ? `${content.length} bytes`
        : `the ${typeName(content.shape, content.dtype)} of ${name}`;
  return `no argument takes ${what}. The function takes (${types})`;
}

function byResult(values: Value[], { outputs }: Signature): Map<number, Tensor> {
  const numbered = values.map(({ name, content }, position) => ({
    number: Number(EXPECTED.exec(stemOf(name))?.[1] || position),
    fits: [...outputs.keys()],
    tensor: content as Tensor,
  }));
  const first = firstNumber(numbered);
  return new Map(numbered.map(({ number, tensor }) => [number - first, tensor]));
}

function contentFor({ content }: Value, k: number, inputs: Parameter[]): ValueFile {
  if (!(content instanceof ImageBitmap)) return content;
  return imageTensor(content, inputs[k], calledSample.value?.pad?.argument === k);
}

/** Attaches the values, and gives what is to be said of any that is not used. */
function attachAll(values: Value[], called: Signature): string[] {
  const { inputs, outputs } = called;
  const given = values.filter((value) => !isExpected(value));
  const candidates = given.map((value) => ({
    stem: stemOf(value.name),
    fits: fitsOf(value, inputs),
    replaces: argumentOf(value.name),
  }));
  const slots = inputs.map(({ name }, k) => ({ name, hasFile: Boolean(snapshot.value.files[k]) }));
  const places = placeAll(candidates, slots);

  const [files, lines] = [new Map(attachments.value.files), new Map<number, string>()];
  const [remarks, used] = [[] as string[], new Map<ValueFile, File>()];
  for (const [i, value] of given.entries()) {
    const [k, { fits }] = [places[i], candidates[i]];
    if (!fits.length) {
      remarks.push(`Of ${value.file.name}, ${misfit(value, inputs)}.`);
      continue;
    }
    // A name that another argument goes on using must keep its meaning.
    const isTaken = (name: string) =>
      [...lines.values()].some((line) => line.endsWith(`@${name}`)) ||
      (argumentOf(name) >= 0 && !places.includes(argumentOf(name)));
    let { name } = value;
    while (isTaken(name)) name = `${stemOf(value.file.name)}.${name}`;
    const content = contentFor(value, k ?? fits[0], inputs);
    files.set(name, content);
    if (k === undefined)
      remarks.push(`${name} is not used: each argument that it fits has another file.`);
    else {
      lines.set(k, lineFor(name, content, inputs[k], k));
      used.set(content, value.file);
    }
  }

  const attached: Partial<Attachments> = { files };
  const expected = values.filter(isExpected);
  if (expected.length) {
    attached.expected = byResult(expected, called);
    const archives = expected.map(({ file }) => file);
    attached.expectedOf = [...used].flatMap(([held, file]) =>
      archives.includes(file) ? [held] : [],
    );
    const spare = expected.length - [...attached.expected.keys()].filter((k) => outputs[k]).length;
    if (spare) remarks.push(`${spare} of the expected results match no result, and are not used.`);
  }
  undoably(() => setArguments(inputs, lines, attached));
  return remarks;
}

/** Resolves to what went wrong, or is not used. A file that cannot be used changes nothing. */
export async function giveValues(files: File[], called: Signature): Promise<string[]> {
  const [opened, remarks, values] = [opening.value, [] as string[], [] as Value[]];
  for (const file of files) {
    try {
      const found = await valuesIn(file);
      const given = found.filter((value) => !isExpected(value));
      const isOfNoUse =
        given.length && given.every((value) => !fitsOf(value, called.inputs).length);
      if (isOfNoUse) throw new Error(misfit(given[0], called.inputs));
      values.push(...found);
    } catch (error) {
      remarks.push(`Cannot open ${file.name}: ${messageOf(error)}.`);
    }
  }
  if (opening.value !== opened) return ["The files were not used: something else is open now."];
  return values.length ? [...remarks, ...attachAll(values, called)] : remarks;
}
