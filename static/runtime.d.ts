// The types of runtime.js, which static/build.mjs bundles from static/runtime/.

export * from "./runtime/index.ts";
