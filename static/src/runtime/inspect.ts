// Looks inside a run, on a module of its own: so it sees the setup dispatches too, and leaves the
// page's module alone.

import { dispatches, load } from "../../runtime.js";
import type { Dispatch, LoadOptions, Observer, Program, Tensor } from "./program.ts";

/** A dispatch's number is its position here. */
export const everyDispatch = ({ setup, commands }: Program) => dispatches([...setup, ...commands]);

/** The moment after a dispatch has run. */
export interface Moment {
  dispatch: Dispatch;
  number: number;
  /** By its number, how often each dispatch has run so far. */
  runs: number[];
  written(): Promise<Tensor[]>;
}

/** Runs the setup and one call, up to the first moment at which `examine` finds something. */
export async function search<Found>(
  program: Program,
  inputs: Tensor[],
  options: LoadOptions,
  examine: (moment: Moment) => Promise<Found | undefined>,
): Promise<{ found: Found } | { results: Tensor[] }> {
  const numbers = new Map(everyDispatch(program).map((dispatch, number) => [dispatch, number]));
  const runs = everyDispatch(program).map(() => 0);
  let found: Found | undefined;
  const observe: Observer = async (launch, plan, recorder) => {
    const { dispatch } = launch;
    const number = numbers.get(dispatch) as number;
    recorder.dispatch(launch);
    runs[number]++;
    const written = () => recorder.tensors(plan, dispatch.results);
    found = await examine({ dispatch, number, runs, written });
    if (found) throw new Error("the search is over");
  };
  try {
    const module = await load(program, { ...options, observe });
    const call = module.run(inputs, { signal: options.signal, observe });
    return { results: await call.finally(() => module.destroy()) };
  } catch (error) {
    if (found) return { found };
    throw error;
  }
}
