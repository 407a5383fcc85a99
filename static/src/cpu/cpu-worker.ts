// Runs the evaluator away from the page's thread, where ending the worker can stop it.

import { fromPacked, RunError } from "../../runtime.js";
import { Evaluator } from "./evaluator.ts";
import type { CpuReply, CpuRequest, Traced } from "./messages.ts";

/** A trace keeps so many runs of each op, for as long as it is under so many bytes. */
const MOST_RUNS = 32;
const MOST_BYTES = 2 ** 28;

let evaluator: Evaluator;

function traceInto(trace: Traced[], lines: number[]): Evaluator["observe"] {
  const [wanted, runs, counted] = [new Set(lines), new Map<object, number>(), new Set<object>()];
  let bytes = 0;
  return (op, inputs) => {
    const run = runs.get(op) ?? 0;
    if (!wanted.has(op.line) || run >= MOST_RUNS || bytes > MOST_BYTES) return;
    runs.set(op, run + 1);
    const named = (id: number) => {
      const tensor = evaluator.tensor(id);
      if (!counted.has(tensor.data)) bytes += tensor.data.byteLength;
      counted.add(tensor.data);
      return { ...tensor, name: evaluator.ir.values[id].name };
    };
    trace.push({ line: op.line, inputs: inputs.map(named), results: op.results.map(named) });
    // A line that is only partly traced would seem to differ.
    if (bytes > MOST_BYTES) trace.splice(0, Infinity, ...trace.filter((x) => x.line !== op.line));
  };
}

function answer({ load, inputs, traceLines }: CpuRequest): CpuReply {
  if (load) {
    const { ir, bytes } = load;
    const constants = ir.constants.map(({ dtype, count }, k) => fromPacked(bytes[k], dtype, count));
    evaluator = new Evaluator(ir, constants);
  }
  const [start, trace] = [performance.now(), [] as Traced[]];
  evaluator.observe = traceLines && traceInto(trace, traceLines);
  return { yielded: evaluator.run(inputs), trace, milliseconds: performance.now() - start };
}

self.onmessage = ({ data }: MessageEvent<CpuRequest>) => {
  try {
    postMessage(answer(data));
  } catch (error) {
    const { kind = "program", line } = error instanceof RunError ? error : {};
    const message = (error as Error).message.replace(`line ${line}: `, "");
    postMessage({ failure: { kind, message, line } } satisfies CpuReply);
  }
};
