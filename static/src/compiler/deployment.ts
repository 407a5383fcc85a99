// What differs between the server's page and the static site.

const { dataset } = document.documentElement;

/** The static site has no server: only the in-browser compiler works there. */
export const isStaticSite = "site" in dataset;

/** Where the host serves the language model, if it does. */
export const hostedCheckpoint = dataset.checkpoint
  ? { folder: dataset.checkpoint, bytes: Number(dataset.checkpointBytes) }
  : undefined;

/** The pipeline's passes, in order. */
export const passNames = (dataset.passes ?? "").split(" ");

/** The address of a file of static/, such as "runtime.js". */
export function assetUrl(path: string): URL {
  return new URL(`../${path}`, import.meta.url);
}

/** On the static site, stores the whole release for use offline. Resolves to whether it did. */
export async function keepOffline(): Promise<boolean> {
  if (!isStaticSite || !("serviceWorker" in navigator)) return false;
  try {
    await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  } catch {
    return false; // Private windows refuse service workers; the site still works online.
  }
  (await navigator.serviceWorker.ready).active?.postMessage("drop old releases");
  return true;
}
