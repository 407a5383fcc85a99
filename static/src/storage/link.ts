// A share link's fragment: `#share=`, then the stored work, gzipped, in URL-safe base64.

import { fromStored, NewerVersionError, toStored, type Work } from "./work.ts";

const PREFIX = "#share=";

/** The page's address, less all that names what to open. */
export function plainAddress(): URL {
  const address = new URL(location.href);
  for (const name of ["sample", "function", "arguments"]) address.searchParams.delete(name);
  address.hash = "";
  return address;
}

export function isShared(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

function through(part: BlobPart, transform: GenericTransformStream): Response {
  return new Response(new Blob([part]).stream().pipeThrough(transform));
}

export async function toFragment(work: Work): Promise<string> {
  const packed = through(JSON.stringify(toStored(work)), new CompressionStream("gzip"));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromFragment(fragment: string): Promise<Work> {
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const work = fromStored(await through(bytes, new DecompressionStream("gzip")).json());
    return { ...work, kernels: work.kernels?.map((edit) => ({ ...edit, enabled: false })) };
  } catch (cause) {
    const message =
      cause instanceof NewerVersionError
        ? `This link was made by a newer release: ${cause.message}.`
        : "This link is damaged, perhaps cut short when it was copied. Ask for it again.";
    throw new Error(message, { cause });
  }
}
