// The page's way to a compiler, on the server or in this tab, and to the samples.

export {
  browserCompiler,
  browserCompilerAtHand,
  browserCompilerState,
  loadBrowserCompiler,
} from "./browser.ts";
export { assetUrl, hostedCheckpoint, isStaticSite, keepOffline, passNames } from "./deployment.ts";
export * from "./samples.ts";
export { serverCompiler } from "./server.ts";
export * from "./types.ts";
