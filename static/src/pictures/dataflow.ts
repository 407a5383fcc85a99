// Lays a Program out as a graph: its dispatches, and between them each value that a buffer holds.
// A buffer is reused, so it has one node for each time that it is written.

import { dispatches, type Program, typeName } from "../../runtime.js";
import { counted } from "../figures.ts";
import type { Command, Dispatch, StoredTensor } from "../runtime/program.ts";

export interface GraphNode {
  label: string;
  detail: string;
  kind: "dispatch" | "buffer" | "constant" | "boundary";
  dispatch?: Dispatch;
  sources: GraphNode[];
  row: number;
  /** In node widths, from the middle. */
  column: number;
}

/** Each dispatch that does not simply run once a call, and when it does. */
export function occasions(program: Program): Map<Dispatch, string> {
  const found = new Map<Dispatch, string>();
  for (const dispatch of dispatches(program.setup)) found.set(dispatch, "at load");
  for (const command of program.commands) {
    if (command.op === "dispatch") continue;
    const occasion = command.op === "branch" ? "in a branch" : "in a loop";
    for (const dispatch of dispatches([command])) found.set(dispatch, occasion);
  }
  return found;
}

function* steps(commands: Command[]): Generator<Command> {
  for (const command of commands) {
    if (command.op === "repeat") yield* steps(command.body);
    else if (command.op === "while") yield* steps([...command.test, ...command.body]);
    else if (command.op === "branch") yield* steps([...command.then, ...command.otherwise]);
    else yield command;
  }
}

export function storedType({ shape, dtype }: StoredTensor): string {
  return typeName(
    shape.map((extent) => (typeof extent === "number" ? extent : null)),
    dtype,
  );
}

/** The nodes of a call, up to its first `most` dispatches, each after its sources. */
function connect(program: Program, most: number): GraphNode[] {
  const nodes: GraphNode[] = [];
  const add = (
    kind: GraphNode["kind"],
    label: string,
    detail: string,
    sources: GraphNode[] = [],
  ) => {
    const row = Math.max(-1, ...sources.map((source) => source.row)) + 1;
    nodes.push({ kind, label, detail, sources: [...new Set(sources)], row, column: 0 });
    return nodes[nodes.length - 1];
  };
  const held = new Map<number | null, GraphNode>();
  const inputs = program.inputs.map(({ name, shape, dtype, buffer }) => {
    held.set(buffer, add("boundary", name, typeName(shape, dtype)));
    return nodes[nodes.length - 1];
  });
  const when = occasions(program);
  let count = 0;
  for (const step of steps(program.commands)) {
    if (step.op === "copy") {
      const source = held.get(step.source);
      held.set(step.target, add("buffer", `buffer ${step.target}`, "copy", source && [source]));
    }
    if (step.op !== "dispatch") continue;
    if (++count > most) return nodes;
    const { name, bindings } = program.kernels[step.kernel];
    const read = step.buffers.filter((_, k) => bindings[k].access === "read");
    const constants = read.filter((buffer) => program.buffers[buffer].role !== "call");
    const sources = [
      ...read.flatMap((buffer) => held.get(buffer) ?? []),
      ...step.push_constants.flatMap((word) => ("input" in word ? inputs[word.input] : [])),
      ...(constants.length ? [add("constant", counted(constants.length, "constant"), "")] : []),
    ];
    const node = add("dispatch", name, when.get(step) ?? "", sources);
    node.dispatch = step;
    for (const buffer of step.buffers.filter((_, k) => bindings[k].access !== "read")) {
      const result = step.results.find((stored) => stored.buffer === buffer);
      held.set(buffer, add("buffer", `buffer ${buffer}`, result ? storedType(result) : "", [node]));
    }
  }
  for (const [k, output] of program.outputs.entries()) {
    const last = held.get(output.buffer);
    const result = { kind: "boundary", label: `result ${k}`, detail: storedType(output) } as const;
    if (last?.kind === "buffer") Object.assign(last, result);
    else add(result.kind, result.label, result.detail, last && [last]);
  }
  return nodes;
}

/** Rows follow the longest path; within a row, each node sits as near its sources as it can. */
export function layOut(program: Program, most: number): GraphNode[] {
  const nodes = connect(program, most);
  const firstUser = new Map<GraphNode, GraphNode>();
  for (const node of nodes) {
    for (const source of node.sources) {
      if ((firstUser.get(source)?.row ?? Infinity) > node.row) firstUser.set(source, node);
    }
  }
  for (const [node, user] of firstUser) if (!node.sources.length) node.row = user.row - 1;
  const rows = [...Map.groupBy(nodes, ({ row }) => row)].sort(([a], [b]) => a - b);
  const mean = (columns: number[]) => columns.reduce((a, b) => a + b, 0) / columns.length;
  for (const [, row] of rows) {
    const [fed, unfed] = [true, false].map((wanted) =>
      row.filter(({ sources }) => sources.length > 0 === wanted),
    );
    for (const node of fed) {
      const carriers = node.sources.filter(({ sources }) => sources.length);
      node.column = mean((carriers.length ? carriers : node.sources).map(({ column }) => column));
    }
    let free = fed.length ? -Infinity : (1 - unfed.length) / 2;
    for (const node of [...fed.sort((a, b) => a.column - b.column), ...unfed]) {
      node.column = node.sources.length ? Math.max(node.column, free) : free;
      free = node.column + 1;
    }
  }
  return nodes;
}
