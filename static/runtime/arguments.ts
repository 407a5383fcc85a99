// Checks a call's arguments, and works out the sizes that they imply.

import { evaluate, sizesIn } from "./commands.ts";
import { hostArray, isNarrow, type Tensor, typeName } from "./elements.ts";
import { RunError } from "./errors.ts";
import type { Input, ProgramFunction } from "./program.ts";
import { DeviceTensor, malformed } from "./tensor.ts";

export type Argument = Tensor | DeviceTensor;

/** MLIR's `i8` has no sign, so PyTorch's uint8 array is the `i8` with the same bits. */
export function asSignless<T extends Tensor>(given: T, dtype: string | undefined): T {
  if (given?.dtype !== `u${dtype}` || !dtype) return given;
  const isHeld = given.data instanceof hostArray(given.dtype);
  return { ...given, dtype, data: isHeld ? new (hostArray(dtype))(given.data) : given.data };
}

/** A tensor on the device goes by way of the host where the host needs its value, or where it is
 * not stored as the kernels read it. */
export async function checkedArguments(
  called: ProgramFunction,
  given: Argument[],
  device: GPUDevice,
  neededByHost: Set<number>,
): Promise<Argument[]> {
  const { inputs } = called;
  const typeOf = ({ shape, dtype }: Input) => typeName(shape, dtype);
  if (given?.length !== inputs.length) {
    const takes = `${inputs.length} argument${inputs.length === 1 ? "" : "s"}`;
    const types = inputs.map(typeOf).join(", ");
    throw new RunError(
      "argument",
      `@${called.function} takes ${takes} (${types}), not ${given?.length}`,
    );
  }
  const checked = [];
  for (const [k, declared] of inputs.entries()) {
    let argument = given[k];
    const problem = mismatch(declared, argument, device, given);
    if (problem) {
      const name = `argument ${k + 1} (${declared.name})`;
      throw new RunError("argument", `${name}: expected ${typeOf(declared)}, ${problem}`);
    }
    if (argument instanceof DeviceTensor) {
      const isAlike =
        argument.storage === (declared.storage ?? "word") || !isNarrow(declared.dtype);
      if (!isAlike || neededByHost.has(k)) argument = await argument.read();
    }
    checked.push(
      argument instanceof DeviceTensor ? argument : asSignless(argument, declared.dtype),
    );
  }
  return checked;
}

function mismatch(declared: Input, given: Argument, device: GPUDevice, all: Argument[]) {
  const { shape, dtype, donated } = declared;
  if (!Array.isArray(given?.shape)) return "as {shape, dtype, data}";
  const fits = shape.every((extent, axis) => (extent ?? given.shape[axis]) === given.shape[axis]);
  if (!fits || given.shape.length !== shape.length || ![dtype, `u${dtype}`].includes(given.dtype)) {
    return `but got ${typeName(given.shape, given.dtype)}`;
  }
  if (!(given instanceof DeviceTensor)) return malformed(given);
  if (given.fate) return `but this tensor ${given.fate}`;
  if ((given.origin.device ?? device) !== device) return "but this tensor is on another device";
  const isShared = donated && all.indexOf(given) !== all.lastIndexOf(given);
  return isShared ? "but it is donated, so its tensor cannot be another argument too" : undefined;
}

/** The values of the function's `sizes`, which meet its requirements. */
export function boundSizes(called: ProgramFunction, given: Argument[]): number[] {
  const sizes = called.sizes.map(({ input, axis }) =>
    axis === null ? Number((given[input] as Tensor).data[0]) : given[input].shape[axis],
  );
  const unmet = called.requirements.find(({ size }) => evaluate(size, sizes) < 0);
  if (!unmet) return sizes;
  const facts = [...new Set(sizesIn(unmet.size))]
    .sort((a, b) => a - b)
    .map((k) => {
      const { input, axis } = called.sizes[k];
      const argument = `argument ${input + 1} (${called.inputs[input].name}) is ${sizes[k]}`;
      return axis === null ? argument : `axis ${axis} of ${argument}`;
    });
  const message = unmet.message + (facts.length ? `: ${facts.join(" and ")}` : "");
  throw new RunError("argument", message, unmet.line);
}
