// The Arguments box: one value a line, kept in step with the function's signature.

import { computed, signal } from "@preact/signals";
import { type Tensor, typeName } from "../../runtime.js";
import type { Parameter, Signature } from "../compiler/index.ts";
import type { Attachments, ValueFile } from "../storage/attachments.ts";
import type { Work } from "../storage/work.ts";
import type { Declared } from "../values/index.ts";
import { isFloat } from "../values/numbers.ts";
import { adjust, attachments, edit, type Opening, opening, work } from "./workspace.ts";

const DEFAULT_EXTENT = 4;

const text = computed(() => work.value.arguments);
export const argumentLines = computed(() =>
  text.value
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean),
);

/** The name in `@name` or in `3xf32=@name`. */
export const fileNameIn = (line = "") => /^(?:[^=@]*=\s*)?@(.*)/.exec(line)?.[1];

export function fileOf(line: string): ValueFile | undefined {
  return attachments.value.files.get(fileNameIn(line) ?? "");
}

/** The type that a line names, or that of its file. A bare value names none. */
export function writtenType(line: string, file = fileOf(line)): Omit<Tensor, "data"> | undefined {
  if (line.startsWith("@")) return file instanceof Uint8Array ? undefined : file;
  const type = /^((?:\d+x)*)([su]?i\d+|index|b?f\d+|complex<\w+>)\s*(?:=|$)/.exec(line);
  if (!type) return undefined;
  return { shape: type[1].split("x").slice(0, -1).map(Number), dtype: type[2] };
}

function hasShape(declared: Declared, shape: number[]): boolean {
  return (
    declared.shape.length === shape.length &&
    declared.shape.every((extent, axis) => extent === null || extent === shape[axis])
  );
}

/** The shape that the k-th argument has now, with a default for each `?` that it does not give. */
export function shapeOf(declared: Declared, k: number): number[] {
  const written = writtenType(argumentLines.value[k] ?? "");
  if (written && hasShape(declared, written.shape)) return written.shape;
  return declared.shape.map((extent) => extent ?? DEFAULT_EXTENT);
}

export function argumentTypes(signature: Signature | undefined): string[] | undefined {
  return signature?.inputs.map((input, k) => typeName(shapeOf(input, k), input.dtype));
}

export function suggestion({ shape, dtype }: Declared): string {
  const sized = shape.map((extent) => extent ?? DEFAULT_EXTENT);
  const scalar = isFloat(dtype) ? "0.5" : dtype === "i1" ? "1" : "3";
  return `${typeName(sized, dtype)}=${shape.length ? "random" : scalar}`;
}

type Lines = ReadonlyMap<number, string>;

/** Replaces some lines. Those that are missing are filled in, so that each keeps its place. */
export function setArguments(inputs: Parameter[], changes: Lines, attached?: Partial<Attachments>) {
  const lines = inputs.map(
    (input, k) => changes.get(k) ?? argumentLines.value[k] ?? suggestion(input),
  );
  edit({ arguments: lines.join("\n") }, attached);
}

export const valueIn = (line = "") => line.slice(line.indexOf("=") + 1).trim();
const fitsAnySize = (line = "") => /^(random(\(\d+\))?|iota|[-+.\d]+)$/.test(valueIn(line));

const lastReplacement = signal<{ opening: Opening; before: string; after: string } | null>(null);
/** The text that a control wrote over, for as long as nothing else has changed the box. */
export const replacedArguments = computed(() => {
  const last = lastReplacement.value;
  return last?.opening === opening.value && last.after === text.value ? last.before : null;
});

/** Does `replace`, and offers to undo it where it drops values that were written out. */
export function undoably(replace: () => void): void {
  const before = replacedArguments.value ?? text.value;
  replace();
  const isLost = (line: string) =>
    line && !fitsAnySize(line) && !fileNameIn(line) && !argumentLines.value.includes(line);
  const losesValues = before.split("\n").some((line) => isLost(line.trim()));
  lastReplacement.value = losesValues
    ? { opening: opening.value, before, after: text.value }
    : null;
}

/** The line that each argument had at each of its earlier sizes, for when that size comes back. */
const atSize = new Map<string, string>();

export function resizeArgument(inputs: Parameter[], k: number, axis: number, extent: number) {
  const [line, shape] = [argumentLines.value[k], shapeOf(inputs[k], k)];
  const [was, type] = [shape, shape.with(axis, extent)].map((s) => typeName(s, inputs[k].dtype));
  if (line) atSize.set(`${k}:${was}`, line);
  const earlier = atSize.get(`${k}:${type}`);
  const kept = earlier && !fitsAnySize(earlier) ? earlier : undefined;
  const resized = kept ?? `${type}=${fitsAnySize(line) ? valueIn(line) : "random"}`;
  undoably(() => setArguments(inputs, new Map([[k, resized]])));
}

/** The types that the lines were last fitted to, each with its position. */
let fitted: { opening: Opening; types: string[] } | undefined;
/** The line that each argument had at each of its earlier types, for when that type comes back. */
const remembered = new Map<string, string>();
/** The work when the visitor last typed in the box, unless a compile has landed since. */
let typedFor: Work | undefined;

/** The box is not rewritten under the cursor: a signature that lands meanwhile waits here. */
let focus: { waiting?: Signature } | undefined;

export function focusArguments(): void {
  focus = {};
}

export function blurArguments(): void {
  const waiting = focus?.waiting;
  focus = undefined;
  if (waiting) fitArguments(waiting);
}

export function typeArguments(typed: string): void {
  edit({ arguments: typed });
  typedFor = work.value;
}

/** Rewrites the lines that a change of signature has left behind, and never those meant for it. */
export function fitArguments(signature: Signature): void {
  if (focus && fitted?.opening === opening.value) {
    focus.waiting = signature;
    return;
  }
  if (focus) focus = {};
  const { inputs } = signature;
  const types = inputs.map(({ shape, dtype }, k) => `${k}:${typeName(shape, dtype)}`);
  const lines = argumentLines.value;
  const earlier = fitted?.opening === opening.value ? fitted.types : undefined;
  const meantFor = typedFor ?? (earlier ? undefined : opening.value.work);
  fitted = { opening: opening.value, types };
  typedFor = undefined;
  if (!earlier) for (const lines of [remembered, atSize]) lines.clear();
  if (String(earlier) === String(types)) return;
  if (lines.length && meantFor?.source === work.value.source) return;
  for (const [k, type] of earlier?.entries() ?? []) if (lines[k]) remembered.set(type, lines[k]);
  const refitted = inputs.map((input, k) => {
    const written = writtenType(lines[k] ?? "");
    const isAlike = [input.dtype, `u${input.dtype}`].includes(written?.dtype ?? "");
    const isKept = lines[k]?.startsWith("@") ? isAlike : written?.dtype === input.dtype;
    const fits = written && isKept && hasShape(input, written.shape);
    return fits ? lines[k] : (remembered.get(types[k]) ?? suggestion(input));
  });
  undoably(() => adjust({ arguments: refitted.join("\n") }));
}

/** The lines that are there now were meant for the function before. */
export function chooseFunction(name: string): void {
  typedFor = undefined;
  edit({ function: name });
}
