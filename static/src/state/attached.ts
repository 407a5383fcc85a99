// Where each attached file is used, and moving it elsewhere.

import { computed } from "@preact/signals";
import { lengthOf, packedSize, typeName } from "../../runtime.js";
import type { Parameter } from "../compiler/index.ts";
import type { ValueFile } from "../storage/attachments.ts";
import { parseValue } from "../values/index.ts";
import {
  argumentLines,
  fileNameIn,
  fileOf,
  setArguments,
  shapeOf,
  suggestion,
  undoably,
} from "./arguments.ts";
import { snapshot } from "./snapshot.ts";
import { attachments, edit } from "./workspace.ts";

/** The argument whose line names this file; -1 where it is unused. */
export const argumentOf = (name: string) =>
  argumentLines.value.findIndex((line) => fileNameIn(line) === name);

export function argumentsThatTake(file: ValueFile, inputs: Parameter[]): number[] {
  return [...inputs.keys()].filter((k) => {
    if (file instanceof Uint8Array) {
      return lengthOf(shapeOf(inputs[k], k), "i1") * packedSize(inputs[k].dtype) === file.length;
    }
    try {
      // Only the type is checked, so no element need be converted.
      const type = { ...file, data: file.data.subarray(0, 0) };
      return Boolean(parseValue("@file", inputs[k], new Map([["file", type]])));
    } catch {
      return false;
    }
  });
}

/** Raw bytes have no type of their own, so their line gives one. */
export function lineFor(name: string, file: ValueFile, input: Parameter, k: number): string {
  const type = file instanceof Uint8Array ? `${typeName(shapeOf(input, k), input.dtype)}=` : "";
  return `${type}@${name}`;
}

/** Gives a file to the argument `to`, or with -1 to none. A file that was there swaps with it. */
export function moveFile(name: string, to: number, inputs: Parameter[]): void {
  const from = argumentOf(name);
  const lines = new Map<number, string>();
  const there = argumentLines.value[to] ?? "";
  const other = fileOf(there);
  if (inputs[from]) {
    const swaps = other && argumentsThatTake(other, inputs).includes(from);
    const swapped = swaps && lineFor(fileNameIn(there) as string, other, inputs[from], from);
    lines.set(from, swapped || suggestion(inputs[from]));
  }
  const file = attachments.value.files.get(name) as ValueFile;
  if (inputs[to]) lines.set(to, lineFor(name, file, inputs[to], to));
  if (lines.size) undoably(() => setArguments(inputs, lines));
}

export function removeFile(name: string, inputs: Parameter[]): void {
  moveFile(name, -1, inputs);
  edit({}, { files: new Map([...attachments.value.files].filter(([other]) => other !== name)) });
}

/** Compares an expected result with the result `to`, in exchange for any that was, or with none. */
export function moveExpected(from: number, to: number | null): void {
  const swapped = (k: number) => (k === from ? to : k === to ? from : k);
  const entries = [...attachments.value.expected].flatMap(([k, tensor]) => {
    const index = swapped(k);
    return index === null ? [] : [[index, tensor] as const];
  });
  edit({}, { expected: new Map(entries) });
}

/** Whether the arguments are still those that the expected results came with. */
export const expectationsHold = computed(() =>
  (attachments.value.expectedOf ?? []).every((file) => snapshot.value.files.includes(file)),
);
