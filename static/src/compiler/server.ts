// The compiler behind POST /api/compile.

import { type Compiler, CompilerUnavailable } from "./types.ts";

/** Like fetch, but a network failure is a `CompilerUnavailable`. */
export async function fetchText(url: string | URL, init: RequestInit = {}) {
  try {
    const response = await fetch(url, init);
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    init.signal?.throwIfAborted();
    throw new CompilerUnavailable("unreachable", "The server cannot be reached.");
  }
}

export const serverCompiler: Compiler = {
  async compile(request, signal) {
    if (request.pattern) throw new TypeError("A pattern runs only in the in-browser compiler.");
    const { status, headers, text } = await fetchText("api/compile", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(request),
      signal,
    });
    // A proxy in front of a stopped server answers with a page of its own.
    const reply = headers.get("content-type") === "application/json" ? JSON.parse(text) : {};
    if (!reply.diagnostics) {
      const message = `The server cannot be reached (HTTP status ${status}).`;
      throw new CompilerUnavailable("unreachable", message);
    }
    if (status === 503) throw new CompilerUnavailable("busy", reply.diagnostics[0].message);
    return reply;
  },
};
