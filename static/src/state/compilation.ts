// Keeps a compile of the work up to date: soon after typing, at once after any other change.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Program } from "../../runtime.js";
import {
  browserCompiler,
  browserCompilerAtHand,
  browserCompilerState,
  type CompileReply,
  type CompileRequest,
  CompilerUnavailable,
  type Signature,
  serverCompiler,
} from "../compiler/index.ts";
import { appliedPattern, approved } from "./approval.ts";
import { argumentTypes, fitArguments } from "./arguments.ts";
import { adapterKnown, adapterTarget } from "./device.ts";
import { dismiss, messageOf, notify } from "./notices.ts";
import { compileIn, place } from "./place.ts";
import { tuning } from "./winners.ts";
import { adjust, attachments, opening, source, work } from "./workspace.ts";

const TYPING_PAUSE_MS = 250;

/** What the module offers, as of the last compile that could read it. */
export const functions = signal<Signature[]>([]);
const functionName = computed(() => work.value.function);
const options = computed(() => work.value.options);

function defaultFunction(): Signature | undefined {
  const open = functions.value.filter((candidate) => candidate.public);
  const named = (wanted: string) => functions.value.find(({ name }) => name === wanted);
  const only = open.length === 1 ? open[0] : undefined;
  return named("main") ?? only ?? named("entry") ?? open[0] ?? functions.value[0];
}

const chosenFunction = computed(
  () => functions.value.find(({ name }) => name === functionName.value) ?? defaultFunction(),
);

/** The arguments that an opened checkpoint has a tensor for, one a line. They are bound at load. */
const parameters = computed(() => {
  const held = new Set(attachments.value.checkpoint?.names);
  const inputs = chosenFunction.value?.inputs ?? [];
  const bound = inputs.filter(({ name, shape }) => held.has(name) && !shape.includes(null));
  return bound.map(({ name }) => name).join("\n");
});

export const signature = computed(() => {
  const [chosen, bound] = [chosenFunction.value, new Set(parameters.value.split("\n"))];
  if (!chosen || !parameters.value) return chosen;
  return { ...chosen, inputs: chosen.inputs.filter(({ name }) => !bound.has(name)) };
});

/** Each optional feature's switch, and the one that turns it off where the adapter has it. */
const FEATURES = {
  f16: { name: "shader-f16", off: "withoutF16" },
  subgroups: { name: "subgroups", off: "withoutSubgroups" },
} as const;

/** A link must not ask for a feature only because its author's adapter has it. */
export function featureOptions(key: keyof typeof FEATURES, isOn: boolean) {
  const { name, off } = FEATURES[key];
  const isOffered = adapterTarget.value.features.includes(name);
  return { [key]: isOn && !isOffered, [off]: !isOn && isOffered };
}

export function usesFeature(key: keyof typeof FEATURES): boolean {
  const { name, off } = FEATURES[key];
  return options.value[key] || (adapterTarget.value.features.includes(name) && !options.value[off]);
}

/** The source whose `?` sizes the compiler has asked to be told. */
const needsSizes = signal<string | null>(null);
const boundTypes = computed(() =>
  needsSizes.value === source.value ? argumentTypes(signature.value)?.join("\n") : undefined,
);

export const goal = computed(() => {
  const { optLevel, assumeFinite } = options.value;
  const features: string[] = (["f16", "subgroups"] as const)
    .filter(usesFeature)
    .map((key) => FEATURES[key].name);
  if ("matrix_shapes" in adapterTarget.value && usesFeature("subgroups"))
    features.push("subgroup-matrix");
  const request: CompileRequest = {
    source: source.value,
    function: functionName.value || null,
    input_types: boundTypes.value?.split("\n") ?? null,
    parameters: parameters.value ? parameters.value.split("\n") : null,
    program_version: 2,
    tuning: tuning.value,
    target: { ...adapterTarget.value, features },
    opt_level: optLevel,
    assume_finite: assumeFinite,
    values: true,
    pattern: appliedPattern.value ?? undefined,
  };
  const compiler = place.value === "browser" ? browserCompiler : serverCompiler;
  return { request, compiler, opening: opening.value };
});

export type Goal = typeof goal.value;

/** The last reply, with what it was asked. */
export const landed = signal<{ goal: Goal; reply: CompileReply } | null>(null);
export const reply = computed(() => landed.value?.reply ?? null);
/** The reply, where it is for the work as it now stands. */
export const currentReply = computed(() =>
  landed.value?.goal === goal.value ? reply.value : null,
);
/** The last Program of this work, kept through a refusal so that views hold still during typing. */
export const built = signal<{ goal: Goal; program: Program } | null>(null);
export const program = computed(() => built.value?.program ?? null);
export const isBuilt = computed(() => built.value?.goal === goal.value);
/** A goal that was cancelled, or that no compiler answered. Only the visitor asks for it again. */
const abandoned = signal<Goal | null>(null);
export const isAbandoned = computed(() => abandoned.value === goal.value);
export const compileTime = signal<number | null>(null);

interface Flight {
  goal: Goal;
  controller: AbortController;
  /** Null where no answer came. */
  landed: Promise<CompileReply | null>;
}

let flight: Flight | null = null;
let pause = Promise.resolve();
/** The wait for Python to start is no part of a compile's time. */
let pythonStartedAt = 0;
export const compiling = signal(false);

/** Follows what a reply says about the module. A change made here starts another compile. */
function settle(request: CompileRequest, answer: CompileReply, typed: boolean): void {
  if (!answer.functions) return;
  functions.value = answer.functions;
  const chosen = signature.value;
  if (!chosen) return;
  if (request.function && request.function !== chosen.name) {
    const text = `There is no function @${request.function}, so @${chosen.name} is chosen.`;
    if (!typed) notify("function", "error", text);
    adjust({ function: chosen.name });
  } else if (!request.function && !answer.program && answer.functions.length > 1) {
    adjust({ function: chosen.name });
  }
  fitArguments(chosen);
  const dynamic = chosen.inputs.some(({ shape }) => shape.includes(null));
  if (dynamic && answer.diagnostics.some(({ message }) => message.includes("input_types"))) {
    needsSizes.value = request.source;
  }
}

async function reportUnavailable(error: unknown): Promise<void> {
  const actions: Record<string, () => void> = { "Try again": compiled };
  notify("compiler", "error", `${messageOf(error)} Your work is kept.`, { actions });
  const unreachable = error instanceof CompilerUnavailable && error.reason === "unreachable";
  if (!unreachable || place.value !== "server" || !(await browserCompilerAtHand()) || flight)
    return;
  notify("compiler", "error", `${messageOf(error)} Your work is kept.`, {
    actions: { ...actions, "Compile in the browser": () => compileIn("browser") },
  });
}

async function fly(wanted: Goal, stop: AbortSignal): Promise<CompileReply | null> {
  const { request, compiler } = wanted;
  const start = performance.now();
  const answer = await compiler.compile(request, stop).catch((error) => ({ error }));
  if (stop.aborted) return null;
  compiling.value = false;
  if ("error" in answer) {
    flight = null;
    abandoned.value = wanted;
    reportUnavailable(answer.error);
    return null;
  }
  if (goal.value !== wanted) return null;
  batch(() => {
    dismiss("compiler");
    // A draft may have been saved between the typing and the reply to it.
    const { from, work: opened } = wanted.opening;
    settle(request, answer, from === "draft" || request.source !== opened.source);
    if (goal.value !== wanted) return;
    landed.value = { goal: wanted, reply: answer };
    if (answer.program) built.value = { goal: wanted, program: answer.program };
    compileTime.value = performance.now() - Math.max(start, pythonStartedAt);
  });
  return answer;
}

function dropFlight(): void {
  flight?.controller.abort();
  flight = null;
  compiling.value = false;
}

export function cancelCompile(): void {
  if (!compiling.value) return;
  abandoned.value = goal.value;
  dropFlight();
}

export const typingPaused = () => pause;

/** The reply for the work as it now stands; null where it was cancelled or none could be had. */
export async function compiled(): Promise<CompileReply | null> {
  await adapterKnown;
  for (;;) {
    const wanted = goal.value;
    if (flight?.goal !== wanted) {
      dropFlight();
      abandoned.value = null;
      if (!wanted.request.source.trim()) {
        landed.value = built.value = null;
        return null;
      }
      const controller = new AbortController();
      compiling.value = true;
      flight = { goal: wanted, controller, landed: fly(wanted, controller.signal) };
    }
    const answer = await flight.landed;
    if (goal.value === wanted) return answer;
    // The work changed meanwhile. Typing may not have paused yet.
    await pause;
    if (isAbandoned.value) return null;
  }
}

export function compileContinuously(): void {
  browserCompilerState.subscribe(({ phase }) => {
    if (phase === "ready") pythonStartedAt = performance.now();
  });
  let previous: Goal | undefined;
  effect(() => {
    const wanted = goal.value;
    const fresh = wanted.opening !== previous?.opening;
    const typing = !fresh && wanted.request.source !== previous?.request.source;
    previous = wanted;
    if (fresh || place.value === "server") approved.value = null;
    if (fresh) {
      functions.value = [];
      landed.value = built.value = compileTime.value = null;
    }
    pause = new Promise((resolve) => setTimeout(resolve, typing ? TYPING_PAUSE_MS : 0));
    pause.then(() => {
      if (goal.value === wanted && !isAbandoned.value) compiled();
    });
  });
}
