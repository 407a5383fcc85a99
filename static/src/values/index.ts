export { formatElement, formatValue } from "./format.ts";
export { readNpy, readNpz, writeNpy } from "./npy.ts";
export { formatNumber, ValueError } from "./numbers.ts";
export { type Declared, type Files, parseArguments, parseValue } from "./parse.ts";
