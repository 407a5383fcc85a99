// What passes between browser.ts and pyodide-worker.ts. The page sends requests as JSON text.

export type LoadState =
  | { phase: "downloading"; loaded: number; total: number }
  | { phase: "starting" }
  | { phase: "ready" }
  | { phase: "failed"; message: string };

export type WorkerMessage = { state: LoadState } | { reply: string };
