// The compiler in this tab: compiler_bridge on Pyodide, in a worker that starts when first wanted.

import { signal } from "@preact/signals";
import { assetUrl } from "./deployment.ts";
import type { LoadState, WorkerMessage } from "./messages.ts";
import { precompiledReply } from "./samples.ts";
import { type CompileReply, type Compiler, CompilerUnavailable } from "./types.ts";

// Python cannot be interrupted without cross-origin isolation, which a static host may not offer,
// so cancelling ends the worker. Most compiles finish sooner than a new worker would start, so an
// abandoned one is given this long first.
const GRACE_MS = 1500;

interface Job {
  request: string;
  resolve(reply: CompileReply): void;
  reject(reason: unknown): void;
}

/** For a progress bar. `loaded` and `total` count bytes before compression. */
export const browserCompilerState = signal<LoadState | { phase: "idle" }>({ phase: "idle" });

let worker: Worker | null = null;
let running: Job | null = null;
let waiting: Job[] = [];

/** Starts the download and Python, unless that is under way or done. */
export function loadBrowserCompiler(): void {
  if (worker) return;
  browserCompilerState.value = { phase: "starting" };
  worker = new Worker(assetUrl("dist/pyodide-worker.js"), { type: "module" });
  worker.onerror = () => fail("Its worker could not be loaded.");
  worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
    if ("reply" in data) {
      running?.resolve(JSON.parse(data.reply));
      running = null;
    } else if (data.state.phase === "failed") {
      fail(data.state.message);
    } else {
      browserCompilerState.value = data.state;
    }
    sendNext();
  };
}

/** Whether the in-browser compiler is running, or its files can be had now. */
export async function browserCompilerAtHand(): Promise<boolean> {
  if (browserCompilerState.peek().phase === "ready") return true;
  try {
    return (await fetch(assetUrl("pyodide/dist/sizes.json"))).ok;
  } catch {
    return false;
  }
}

function endWorker(): void {
  // A worker's errors are reported even once it has ended, and would end the next one.
  if (worker) worker.onerror = null;
  worker?.terminate();
  worker = null;
  running = null;
}

function fail(cause: string): void {
  const message = `The in-browser compiler stopped. ${cause}`;
  for (const job of [running, ...waiting]) job?.reject(new CompilerUnavailable("failed", message));
  waiting = [];
  endWorker();
  browserCompilerState.value = { phase: "failed", message };
}

function sendNext(): void {
  if (running || browserCompilerState.peek().phase !== "ready") return;
  running = waiting.shift() ?? null;
  if (running) worker?.postMessage(running.request);
}

function abandon(job: Job): void {
  waiting = waiting.filter((other) => other !== job);
  setTimeout(() => {
    if (running !== job) return;
    endWorker();
    loadBrowserCompiler();
  }, GRACE_MS);
}

export const browserCompiler: Compiler = {
  async compile(request, signal) {
    const stored = await precompiledReply(request);
    signal?.throwIfAborted();
    if (stored) return stored;
    return new Promise((resolve, reject) => {
      const job = { request: JSON.stringify(request), resolve, reject };
      signal?.addEventListener("abort", () => {
        reject(signal.reason);
        abandon(job);
      });
      waiting.push(job);
      loadBrowserCompiler();
      sendNext();
    });
  },
};
