// The search for where a NaN or an infinity comes from: an argument, a constant or a dispatch.

import { signal } from "@preact/signals";
import { constantBytes, fromPacked, type Tensor } from "../../runtime.js";
import { type Moment, search } from "../runtime/inspect.ts";
import type { Dispatch, Resources } from "../runtime/program.ts";
import { isFloat } from "../values/numbers.ts";
import { perform } from "./execution.ts";
import { lastInspected } from "./inspection.ts";
import { type Job, loadOptions } from "./job.ts";
import { revealed } from "./pointing.ts";
import { type Answer, whileCurrent } from "./snapshot.ts";
import { edit, work } from "./workspace.ts";

type Kind = "NaN" | "infinity";

interface Finding {
  text: string;
  isFound: boolean;
  line?: number;
  fused?: boolean;
  /** The findings so far, this one included: Continue goes past them. */
  passed: string[];
}

const lastVerdict = signal<(Finding & Answer & { kinds: Kind[] }) | null>(null);
export const verdict = whileCurrent(lastVerdict);

const TESTS = { NaN: Number.isNaN, infinity: (x: unknown) => x === Infinity || x === -Infinity };
const WITH_ARTICLE = { NaN: "a NaN", infinity: "an infinity" };

function holds({ dtype, data }: Omit<Tensor, "shape">, kind: Kind): boolean {
  return isFloat(dtype) && (data as Float32Array).some(TESTS[kind]);
}

/** A constant that holds one, among those that a dispatch uses, or with none among them all. */
function constantWith(kind: Kind, job: Job, resources: Resources, dispatch?: Dispatch) {
  const small = job.reply.values?.find(
    ({ non_finite, at, uses }) =>
      non_finite.includes(kind) &&
      (!dispatch || [at, ...uses].some(([line]) => dispatch.lines.includes(line))),
  );
  if (small) return { name: `the constant ${small.name}`, line: small.at[0] };
  const { buffers, constants } = job.program;
  const used = dispatch?.buffers.flatMap((k) => constants[buffers[k].constant ?? -1] ?? []);
  const large = (used ?? constants).find((constant) => {
    const { dtype, data, resource } = constant;
    // A checkpoint streams to the GPU, and is not kept here.
    if (data === null && !Object.hasOwn(resources, `${resource}`)) return false;
    return holds({ dtype, data: fromPacked(constantBytes(constant, resources), dtype) }, kind);
  });
  if (!large) return undefined;
  if (!large.resource) return { name: "a large constant", line: dispatch?.line };
  const name = `dense_resource<${large.resource}>`;
  const line = job.of.source.split("\n").findIndex((text) => text.includes(name)) + 1;
  return { name: `the constant ${name}`, line: line || dispatch?.line };
}

async function find(job: Job, kinds: Kind[], passed: string[]): Promise<Finding> {
  const [inputs, options] = [job.inputs(), await loadOptions(job)];
  const next = passed.length ? "next" : "first";
  /** The first kind that the tensors hold, and that has not been reported of this place. */
  const kindIn = (place: string, tensors: Tensor[]) =>
    kinds.find((kind) => !passed.includes(place + kind) && tensors.some((x) => holds(x, kind)));
  const finding = (place: string, kind: Kind, where: string, more: Partial<Finding> = {}) => {
    const text = `The ${next} ${kind} is ${where}.`;
    return { text, isFound: true, passed: [...passed, place + kind], ...more };
  };

  for (const [k, input] of inputs.entries()) {
    const place = `argument ${k + 1} (${job.program.inputs[k].name})`;
    const kind = kindIn(place, [input]);
    if (kind) return finding(place, kind, `in ${place}, before any op has run`);
  }

  const examine = async ({ dispatch, number, runs, written }: Moment) => {
    if (!dispatch.results.some(({ dtype }) => isFloat(dtype))) return undefined;
    const tensors = await written();
    const place = `dispatch ${number}, ${job.program.kernels[dispatch.kernel].name}`;
    const kind = kindIn(place, tensors);
    if (!kind) return undefined;
    job.signal.throwIfAborted();
    lastInspected.value = { of: job.of, number, run: runs[number], tensors, runs };
    const fused = dispatch.lines.length > 1 && job.of.options.optLevel > 0;
    const constant = constantWith(kind, job, options.resources, dispatch);
    const when = runs[number] > 1 ? `, on run ${runs[number]} of it in the loop` : "";
    const where = constant ? `in ${constant.name}, used by ${place}` : `written by ${place}${when}`;
    return finding(place, kind, where, { line: constant?.line ?? dispatch.line, fused });
  };
  const outcome = await search(job.program, inputs, options, examine);
  if ("found" in outcome) return outcome.found;

  const returned = passed.length ? undefined : kindIn("results", outcome.results);
  const constant = returned && constantWith(returned, job, options.resources);
  if (constant) return finding("results", returned, `in ${constant.name}`, { line: constant.line });
  const sought = kinds.map((kind) => WITH_ARTICLE[kind]).join(" or ");
  const text = `No ${passed.length ? "other " : ""}dispatch writes ${sought} with these arguments.`;
  return { text, isFound: false, passed };
}

export function findNonFinite(kinds: Kind[], passed: string[] = []): void {
  lastVerdict.value = lastInspected.value = null;
  perform("Searching", async ({ nextJob }) => {
    const job = await nextJob();
    const found = await find(job, kinds, passed);
    lastVerdict.value = { ...found, kinds, of: job.of };
    if (found.line && verdict.value) revealed.value = { line: found.line };
  });
}

/** Unfused, each op is a dispatch of its own, so the search ends at the very line. */
export function findNonFiniteUnfused(kinds: Kind[]): void {
  edit({ options: { ...work.value.options, optLevel: 0 } });
  findNonFinite(kinds);
}
