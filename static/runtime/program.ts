// Generated from compiler_bridge/program/format.py, which says what each field means.

export type Size = number | ["size", number] | ["+" | "*" | "min" | "max" | "//" | "%", Size, Size];

export type Storage = "word" | "packed";

export interface Piece {
  buffer: number;
  bytes: number;
}

export interface SizeSource {
  input: number;
  axis: number | null;
}

export interface Input {
  name: string;
  dtype: string;
  shape: (number | null)[];
  buffer: number | null;
  storage?: Storage;
  pieces?: Piece[];
  donated?: boolean;
}

export interface StoredTensor {
  dtype: string;
  shape: Size[];
  buffer: number;
  storage?: Storage;
  pieces?: Piece[];
  name?: string;
}

export interface Buffer {
  bytes: Size;
  role: "constant" | "setup" | "call" | "state";
  constant?: number;
  initial?: number;
}

export interface Constant {
  dtype: string;
  count: number;
  data: string | null;
  resource: string | null;
  storage?: Storage;
  shape?: number[];
  start?: number;
}

export interface Binding {
  name: string;
  access: "read" | "read_write";
}

export interface Kernel {
  name: string;
  wgsl: string;
  bindings: Binding[];
  push_constants: number;
  schedule: Record<string, unknown>;
  lines: number[];
}

export interface SizeWord {
  size: Size;
}

export interface InputWord {
  input: number;
  word: number;
}

export interface Dispatch {
  op: "dispatch";
  kernel: number;
  buffers: number[];
  grid: Size[];
  push_constants: (SizeWord | InputWord)[];
  results: StoredTensor[];
  line: number;
  lines: number[];
  flops: Size;
  bytes: Size;
}

export interface Copy {
  op: "copy";
  source: number;
  target: number;
  bytes: Size;
}

export interface Repeat {
  op: "repeat";
  count: Size;
  body: Command[];
}

export interface While {
  op: "while";
  test: Command[];
  condition: number;
  body: Command[];
}

export interface Branch {
  op: "branch";
  condition: number;
  then: Command[];
  otherwise: Command[];
}

export interface Choose {
  op: "choose";
  size: Size;
  then: Command[];
  otherwise: Command[];
}

export type Command = Dispatch | Copy | Repeat | While | Branch | Choose;

export interface Requirement {
  size: Size;
  message: string;
  line: number;
}

export interface Assertion {
  message: string;
  line: number;
}

export interface ProgramFunction {
  function: string;
  inputs: Input[];
  outputs: StoredTensor[];
  sizes: SizeSource[];
  requirements: Requirement[];
  commands: Command[];
  logs?: StoredTensor[];
  formats?: Format[];
}

export interface Program {
  function: string;
  features: string[];
  inputs: Input[];
  outputs: StoredTensor[];
  sizes: SizeSource[];
  requirements: Requirement[];
  assertions: Assertion[];
  status: number | null;
  buffers: Buffer[];
  constants: Constant[];
  kernels: Kernel[];
  setup: Command[];
  commands: Command[];
  version: number;
  other_functions?: ProgramFunction[];
  logs?: StoredTensor[];
  formats?: Format[];
}

export interface Field {
  style: "vector" | "memref" | "shape" | "array" | "printf";
  dtype: string;
  rank: number;
  conversion?: string;
}

export interface Format {
  line: number;
  pieces: (string | Field)[];
  is_fault?: boolean;
}
