// Calls a function once a frame, with some results as its next arguments.

import { Module, RunError } from "../../runtime.js";
import { Feedback, HostFeedback, type Link } from "../runtime/feedback.ts";
import { typingPaused } from "./compilation.ts";
import { perform, showResults } from "./execution.ts";
import { type Job, unlessStopped } from "./job.ts";
import { moduleFor } from "./loaded-module.ts";
import { type Snapshot, snapshot } from "./snapshot.ts";

/** One course of a simulation, from the first values of the arguments that are fed back. */
interface Simulation {
  feedback: Feedback | HostFeedback;
  start: Snapshot;
  step: number;
}

/** A new program, or a new first value, starts the simulation again. */
async function simulationFor(job: Job, links: Link[], running?: Simulation): Promise<Simulation> {
  if (links.some(({ result }) => result >= job.program.outputs.length)) {
    throw new Error("The function no longer has the results that this sample feeds back.");
  }
  const [earlier, module] = [running?.feedback.module, await moduleFor(job)];
  if (earlier instanceof Module && module instanceof Module && earlier.device !== module.device) {
    throw new RunError("device-lost", "the GPU device was lost, and the simulation with it");
  }
  const startsAlike = ({ argument: k }: Link) =>
    running?.start.arguments[k] === job.of.arguments[k] &&
    running.start.files[k] === job.of.files[k];
  if (running?.feedback.module === module && links.every(startsAlike)) return running;
  running?.feedback.reset();
  const feedback =
    module instanceof Module ? new Feedback(module, links) : new HostFeedback(module, links);
  return { feedback, start: job.of, step: 0 };
}

const isDevices = (error: unknown) =>
  error instanceof RunError && ["device-lost", "gpu", "unavailable"].includes(error.kind);
const nextFrame = () => new Promise(requestAnimationFrame);

export function animate(links: Link[]): Promise<void> {
  return perform("Animating", async ({ nextJob, report, signal }) => {
    let simulation: Simulation | undefined;
    try {
      for (;;) {
        const tried = snapshot.value;
        try {
          const job = await nextJob();
          const inputs = job.inputs();
          simulation = await simulationFor(job, links, simulation);
          const tensors = await simulation.feedback.advance(inputs, 1, signal);
          showResults(job, simulation.feedback.module, tensors, ++simulation.step);
        } catch (error) {
          if (signal.aborted || !simulation || isDevices(error)) throw error;
          // A half-typed argument or source holds the simulation until it is mended.
          report(error);
          while (snapshot.value === tried) await unlessStopped(nextFrame(), signal);
        }
        await unlessStopped(Promise.all([nextFrame(), typingPaused()]), signal);
      }
    } finally {
      simulation?.feedback.reset();
    }
  });
}
