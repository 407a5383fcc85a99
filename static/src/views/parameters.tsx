// Controls that write into the Arguments box: a field for each `?` size, a slider for each scalar.

import { useRef } from "preact/hooks";
import type { Parameter } from "../compiler/index.ts";
import {
  argumentLines,
  resizeArgument,
  setArguments,
  shapeOf,
  valueIn,
} from "../state/arguments.ts";
import { follow } from "../state/execution.ts";
import { calledSample } from "../state/workspace.ts";
import { isComplex, isFloat } from "../values/numbers.ts";

export function Parameters({ inputs }: { inputs: Parameter[] }) {
  return (
    <>
      {inputs.map(
        (input, k) =>
          input.shape.includes(null) && (
            <code class="sizes" key={input.name}>
              <span class="muted">{input.name}: </span>
              {shapeOf(input, k).map((extent, axis) => [
                input.shape[axis] ?? (
                  <input
                    key={axis}
                    type="number"
                    min={0}
                    aria-label={`Size ${axis} of ${input.name}`}
                    defaultValue={extent}
                    ref={(field) => {
                      if (field && field !== document.activeElement) field.value = `${extent}`;
                    }}
                    onInput={({ currentTarget: { value } }) =>
                      /^\d+$/.test(value) && resizeArgument(inputs, k, axis, +value)
                    }
                  />
                ),
                "x",
              ])}
              {input.dtype}
            </code>
          ),
      )}
    </>
  );
}

interface Range {
  min: number;
  max: number;
  step: number;
}

/** A round range with room on both sides of a value. */
function rangeAround(value: number, dtype: string): Range {
  if (dtype === "i1") return { min: 0, max: 1, step: 1 };
  const size = Math.abs(value) || 0.5;
  const decade = 10 ** Math.floor(Math.log10(size));
  const reach = decade * (size < 2 * decade ? 2 : 10);
  if (isFloat(dtype)) return { min: -reach, max: reach, step: reach / 200 };
  const max = Math.min(Math.max(reach, 10), 2 ** (Number(/\d+/.exec(dtype) ?? 64) - 1) - 1);
  return { min: value < 0 ? -max : 0, max: Math.max(max, value), step: 1 };
}

function Slider({ inputs, k }: { inputs: Parameter[]; k: number }) {
  const { name, dtype } = inputs[k];
  const written = valueIn(argumentLines.value[k]);
  const number = Number(written === "true" || written);
  const value = Number.isFinite(number) ? number : 0;
  const given = calledSample.value?.sliders?.find(({ argument }) => argument === k);
  // The range holds still under the thumb, and follows only a value that is typed.
  const slid = useRef<{ value: number; range: Range } | null>(null);
  const range =
    given ?? (slid.current?.value === value ? slid.current.range : rangeAround(value, dtype));
  const slide = (text: string) => {
    slid.current = { value: Number(text), range };
    setArguments(inputs, new Map([[k, `${dtype}=${text}`]]));
    follow();
  };
  return (
    <div class="slider">
      <label>
        <span title={name}>{given?.label ?? name}</span>
        <input
          type="range"
          min={range.min}
          max={range.max}
          step={range.step}
          value={value}
          onInput={(event) => slide(event.currentTarget.value)}
        />
      </label>
      <code>{written}</code>
    </div>
  );
}

export function Sliders({ inputs }: { inputs: Parameter[] }) {
  return (
    <>
      {inputs.map(
        ({ name, shape, dtype }, k) =>
          shape.length === 0 &&
          !isComplex(dtype) && <Slider key={`${name}:${dtype}`} inputs={inputs} k={k} />,
      )}
    </>
  );
}
