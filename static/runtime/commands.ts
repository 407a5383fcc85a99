// Questions about a Program's sizes and commands.

import type { Command, Dispatch, Program, ProgramFunction, Size } from "./program.ts";

const OPERATORS = {
  "+": (a: number, b: number) => a + b,
  "*": (a: number, b: number) => a * b,
  min: Math.min,
  max: Math.max,
  "//": (a: number, b: number) => (b ? Math.floor(a / b) : 0),
  "%": (a: number, b: number) => (b ? a - b * Math.floor(a / b) : 0),
};

export function evaluate(size: Size, sizes: number[]): number {
  if (typeof size === "number") return size;
  if (size[0] === "size") return sizes[size[1]];
  return OPERATORS[size[0]](evaluate(size[1], sizes), evaluate(size[2], sizes));
}

export function sizesIn(size: Size): number[] {
  if (typeof size === "number") return [];
  return size[0] === "size" ? [size[1]] : [...sizesIn(size[1]), ...sizesIn(size[2])];
}

/** Every command once, nested ones too, in the order written. */
export function walk(commands: Command[]): Command[] {
  return commands.flatMap((command) => {
    if (command.op === "repeat") return [command, ...walk(command.body)];
    if (command.op === "while") return [command, ...walk([...command.test, ...command.body])];
    if ("otherwise" in command) return [command, ...walk([...command.then, ...command.otherwise])];
    return [command];
  });
}

export const dispatches = (commands: Command[]): Dispatch[] =>
  walk(commands).filter((command) => command.op === "dispatch");

export const functionsOf = (program: Program): ProgramFunction[] => [
  program,
  ...(program.other_functions ?? []),
];

/** What a call leaves to be read: its outputs, and then its logs. */
export const resultsOf = ({ outputs, logs }: ProgramFunction) => [...outputs, ...(logs ?? [])];

export const usedBuffers = (commands: Command[]): number[] =>
  walk(commands).flatMap((command) => {
    if (command.op === "dispatch") return command.buffers;
    if (command.op === "copy") return [command.source, command.target];
    return "condition" in command ? [command.condition] : [];
  });

export const writtenBuffers = ({ kernels }: Program, commands: Command[]): number[] =>
  walk(commands).flatMap((command) => {
    if (command.op !== "dispatch") return command.op === "copy" ? [command.target] : [];
    const { bindings } = kernels[command.kernel];
    return command.buffers.filter((_, k) => bindings[k].access === "read_write");
  });
