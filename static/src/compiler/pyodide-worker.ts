// Loads Pyodide and the compiler, then answers each message with a compile.

import { unzipSync } from "fflate";
import type * as Pyodide from "pyodide";
import type { LoadState, WorkerMessage } from "./messages.ts";

const folder = new URL("../pyodide/dist/", import.meta.url);
let ready = false;

function post(message: WorkerMessage): void {
  self.postMessage(message);
}

function report(state: LoadState): void {
  post({ state });
}

function reportFailure(error: unknown): void {
  report({ phase: "failed", message: error instanceof Error ? error.message : String(error) });
}

/** Some static hosts lack this media type. The browser caches code only for its own response. */
function asWebAssembly(response: Response): Response {
  const type = "application/wasm";
  if (response.headers.get("content-type") === type) return response;
  return new Response(response.body, { headers: { "content-type": type } });
}

/** Pyodide fetches its own files and tells no progress, so their bodies are counted on the way. */
async function countDownloads(): Promise<void> {
  const plainFetch = self.fetch.bind(self);
  const sizes: Record<string, number> = await (await fetch(new URL("sizes.json", folder))).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  self.fetch = async (input, init) => {
    try {
      const response = await plainFetch(input, init);
      if (!response.ok) throw new Error(`HTTP status ${response.status}`);
      const counter = new WritableStream<Uint8Array>({
        write(chunk) {
          loaded += chunk.length;
          // The last chunk can be counted after Python has started.
          if (ready) return;
          report(loaded < total ? { phase: "downloading", loaded, total } : { phase: "starting" });
        },
      });
      response.clone().body?.pipeTo(counter).catch(reportFailure);
      return response.url.endsWith(".wasm") ? asWebAssembly(response) : response;
    } catch (error) {
      // Pyodide logs a failed download and waits for ever.
      reportFailure(`${input} could not be downloaded (${error}).`);
      throw error;
    }
  };
}

async function start(): Promise<void> {
  await countDownloads();
  const archive = fetch(new URL("compiler.zip", folder)).then((response) => response.arrayBuffer());
  const [loader, interpreter] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, folder).href)),
  );
  const pyodide = await (loader as typeof Pyodide).loadPyodide({
    createPyodideModule: interpreter.default,
    indexURL: folder.href,
    jsglobals: {},
    async fsInit(files, { sitePackages }) {
      for (const [name, bytes] of Object.entries(unzipSync(new Uint8Array(await archive)))) {
        const path = `${sitePackages}/${name}`;
        files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        files.writeFile(path, bytes);
      }
    },
  });
  const answer = pyodide.pyimport("browser_entry").answer;
  self.onmessage = ({ data }: MessageEvent<string>) => {
    try {
      post({ reply: answer(data) });
    } catch (error) {
      reportFailure(error);
    }
  };
  ready = true;
  report({ phase: "ready" });
}

start().catch(reportFailure);
