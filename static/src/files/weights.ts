// Folds the weights out of MLIR text. Each becomes a `dense_resource` with no bytes: a hole that
// the compiler leaves open and the runtime fills. Every op stays on its line.

const QUOTE = 0x22;
const NEWLINE = 0x0a;
/** A resource's first four bytes give its alignment. */
const ALIGNMENT_BYTES = 4;
/** A shorter `dense<"0x...">` stays in the text, where the compiler can fold it. */
const SHORTEST_INLINE_BYTES = 1024;
/** An integer resource up to this size stays too: it may be a shape, which the compiler needs. */
const LONGEST_SHAPE_BYTES = 256;
/** How much text on either side of a hex string tells what it is. */
const CONTEXT_BYTES = 1024;

const NIBBLES = Int16Array.from({ length: 256 }, (_, code) => {
  const digit = Number.parseInt(String.fromCharCode(code), 16);
  return Number.isNaN(digit) ? -1 : digit;
});

export interface Folded {
  source: string;
  weights: Map<string, Blob>;
}

const decoder = new TextDecoder();

/** Null where the text is not hexadecimal. */
function decodeHex(digits: Uint8Array): Uint8Array<ArrayBuffer> | null {
  if (digits.length % 2) return null;
  const bytes = new Uint8Array(digits.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    const byte = (NIBBLES[digits[2 * i]] << 4) | NIBBLES[digits[2 * i + 1]];
    if (byte < 0) return null;
    bytes[i] = byte;
  }
  return bytes;
}

/** The opening and closing quote of each `"0x...` string; one left open ends with its line. */
function* hexStrings(text: Uint8Array): Generator<[number, number]> {
  for (let open = text.indexOf(QUOTE); open >= 0; open = text.indexOf(QUOTE, open + 1)) {
    if (text[open + 1] !== 0x30 || text[open + 2] !== 0x78) continue;
    const quote = text.indexOf(QUOTE, open + 1);
    const close = quote < 0 ? text.length : quote;
    const newline = text.subarray(open, close).indexOf(NEWLINE);
    yield [open, newline < 0 ? close : open + newline];
  }
}

function integerResources(source: string): Set<string> {
  const uses = source.matchAll(/dense_resource<([^>]+)>\s*:\s*tensor<(?:\d+x)*[su]?i(?:\d|ndex)/g);
  return new Set(Array.from(uses, (use) => use[1]));
}

export function foldWeights(text: Uint8Array, report: (fraction: number) => void): Folded {
  const weights = new Map<string, Blob>();
  let source = "";
  let copied = 0;
  let integers: Set<string> | undefined;
  const copyTo = (end: number) => {
    source += decoder.decode(text.subarray(copied, end));
    copied = end;
  };
  for (const [open, close] of hexStrings(text)) {
    const digits = text.subarray(open + 3, close);
    const from = copied;
    copyTo(open);
    const before = decoder.decode(text.subarray(Math.max(from, open - CONTEXT_BYTES), open));
    const after = decoder.decode(text.subarray(close, close + CONTEXT_BYTES));
    const closed = text[close] === QUOTE;
    if (/(?:^|\n)\s*\/\/[^\n]*$/.test(before)) continue;

    const inline = /\bdense<\s*$/.exec(before);
    if (inline) {
      // Inline i1 constants are packed eight to a byte, which resources are not.
      const foldable = digits.length >= 2 * SHORTEST_INLINE_BYTES && !/^"\s*>[^>]*xi1>/.test(after);
      const bytes = foldable && closed && decodeHex(digits);
      if (!bytes) continue;
      const name = `folded_weights_${weights.size}`;
      weights.set(name, new Blob([bytes]));
      source = `${source.slice(0, -inline[0].length)}dense_resource<${name}`;
      copied = close + 1;
    } else if (integers || before.includes("dialect_resources")) {
      integers ??= integerResources(source);
      const entry = /\s*("[^"\n]*"|[\w$.-]+)\s*:\s*$/.exec(before);
      if (!entry) continue;
      const name = entry[1].replaceAll('"', "");
      const bytes = closed && decodeHex(digits);
      if (!bytes) {
        const line = source.split("\n").length;
        throw new Error(`the weights ${name} on line ${line} are cut short or not hexadecimal`);
      }
      if (integers.has(entry[1]) && bytes.length <= ALIGNMENT_BYTES + LONGEST_SHAPE_BYTES) continue;
      weights.set(name, new Blob([bytes.subarray(ALIGNMENT_BYTES)]));
      source = source.slice(0, -entry[0].length);
      copied = close + (/^"\s*,?/.exec(after) as RegExpExecArray)[0].replace(/\s+$/, "").length;
    }
    report(close / text.length);
  }
  copyTo(text.length);
  source = source
    .replace(/(dialect_resources[^#]*"),(\s*\})/, "$1$2")
    .replace(/\{-#\s*dialect_resources\s*:\s*\{\s*\w+\s*:\s*\{\s*\}\s*\}\s*#-\}\s*/, "");
  return { source: source.replace(/\r\n?/g, "\n"), weights };
}
