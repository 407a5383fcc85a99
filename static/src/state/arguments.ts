// The Arguments box: one value a line, kept in step with the function's signature.

import { computed } from "@preact/signals";
import { type Tensor, typeName } from "../../runtime.js";
import type { Parameter, Signature } from "../compiler/index.ts";
import type { Work } from "../storage/work.ts";
import { type Declared, parseArguments } from "../values/index.ts";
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

/** The type that a line names, or that of its file. A bare value names none. */
export function writtenType(line: string): { shape: number[]; dtype: string } | undefined {
  if (line.startsWith("@")) {
    const file = attachments.value.files.get(line.slice(1));
    return file instanceof Uint8Array ? undefined : file;
  }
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

function suggestion({ shape, dtype }: Declared): string {
  const sized = shape.map((extent) => extent ?? DEFAULT_EXTENT);
  const scalar = isFloat(dtype) ? "0.5" : dtype === "i1" ? "1" : "3";
  return `${typeName(sized, dtype)}=${shape.length ? "random" : scalar}`;
}

/** Replaces some lines. Those that are missing are filled in, so that each keeps its place. */
export function setArguments(inputs: Parameter[], changes: ReadonlyMap<number, string>): void {
  const lines = inputs.map(
    (input, k) => changes.get(k) ?? argumentLines.value[k] ?? suggestion(input),
  );
  edit({ arguments: lines.join("\n") });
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
  if (!earlier) remembered.clear();
  if (String(earlier) === String(types)) return;
  if (lines.length && meantFor?.source === work.value.source) return;
  for (const [k, type] of earlier?.entries() ?? []) if (lines[k]) remembered.set(type, lines[k]);
  const refitted = inputs.map((input, k) => {
    const written = writtenType(lines[k] ?? "");
    const fits = written?.dtype === input.dtype && hasShape(input, written.shape);
    return fits ? lines[k] : (remembered.get(types[k]) ?? suggestion(input));
  });
  adjust({ arguments: refitted.join("\n") });
}

/** The lines that are there now were meant for the function before. */
export function chooseFunction(name: string): void {
  typedFor = undefined;
  edit({ function: name });
}

let parsed = { lines: [] as string[], tensors: [] as Tensor[], attachments: attachments.peek() };

/** Throws a ValueError. A line is read again only where it changed: sliders rerun many times. */
export function readArguments(signature: Signature): Tensor[] {
  const lines = argumentLines.value;
  const files = new Map(attachments.value.files);
  const texts = lines.map((line, k) => {
    const unchanged = line === parsed.lines[k] && attachments.value === parsed.attachments;
    if (!unchanged || !writtenType(line)) return line;
    // No file's name holds a slash.
    files.set(`parsed/${k}`, parsed.tensors[k]);
    return `@parsed/${k}`;
  });
  parsed = {
    lines,
    tensors: parseArguments(texts, signature, files),
    attachments: attachments.value,
  };
  return parsed.tensors;
}
