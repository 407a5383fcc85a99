// What loading or calling a program can reject with.

export type FailureKind =
  | "unavailable"
  | "device-lost"
  | "program"
  | "shader"
  | "too-large"
  | "argument"
  | "assertion"
  | "gpu";

/** A load or a run failed. `line` is the source line to blame, where there is one. */
export class RunError extends Error {
  name = "RunError";

  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly line?: number,
  ) {
    super(line === undefined ? message : `line ${line}: ${message}`);
  }
}

/** For a rejection that is reported elsewhere: Chromium rejects all of a crashed device's promises. */
export const nothing = () => undefined;

/** Rejects with the signal's reason as soon as it is aborted. */
export function unlessAborted<T>(waiting: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return waiting;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    waiting.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
  });
}
