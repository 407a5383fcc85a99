// A painted slice of a tensor, which gives the value under the pointer or the arrow keys.

import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { rounded } from "../figures.ts";
import type { Painter, Painting, Slice } from "../pictures/painter.ts";

// A canvas does not follow the style sheet by itself.
const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(darkScheme.matches);
darkScheme.onchange = ({ matches }) => (isDark.value = matches);

interface Props {
  name: string;
  painter: Painter;
  slice: Slice;
  describe(element: number): string;
}

export function Picture({ name, painter, slice, describe }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSignal(0);
  const painting = useSignal<Painting | null>(null);
  const pointed = useSignal<number | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width)
        requestAnimationFrame(() => (room.value = Math.floor(contentRect.width)));
    });
    observer.observe(frame.current as Element);
    room.value = frame.current?.clientWidth ?? 0;
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (room.value)
      painting.value = painter.paint(canvas.current as HTMLCanvasElement, slice, room.value);
  }, [painter, slice, room.value, isDark.value]);

  const point = ({ offsetX, offsetY, currentTarget }: PointerEvent) => {
    const { clientWidth, clientHeight } = currentTarget as Element;
    pointed.value =
      painting.value?.elementAt([offsetX / clientWidth, offsetY / clientHeight]) ?? null;
  };
  const move = (event: KeyboardEvent) => {
    const [across, down] = painting.value?.steps ?? [0, 0];
    const step = { ArrowLeft: -across, ArrowRight: across, ArrowUp: -down, ArrowDown: down }[
      event.key
    ];
    if (step === undefined) return;
    event.preventDefault();
    const next = (pointed.value ?? 0) + step;
    if (next >= 0 && next < slice.values.length) pointed.value = next;
  };
  const element =
    pointed.value !== null && pointed.value < slice.values.length ? pointed.value : null;
  const place = element === null ? undefined : painting.value?.placeOf(element);
  const legend = painting.value?.legend;
  return (
    <div ref={frame}>
      <div class="picture">
        <canvas
          ref={canvas}
          role="img"
          aria-label={`${painter.title} of ${name}. The arrow keys read its values.`}
          tabIndex={0}
          onPointerDown={point}
          onPointerMove={point}
          onPointerLeave={({ pointerType }) => {
            // A finger leaves as soon as it is lifted, before anyone has read the value.
            if (pointerType !== "touch") pointed.value = null;
          }}
          onFocus={() => (pointed.value ??= 0)}
          onBlur={() => (pointed.value = null)}
          onKeyDown={move}
        />
        {place && (
          <i class="marker" style={{ left: `${100 * place[0]}%`, top: `${100 * place[1]}%` }} />
        )}
      </div>
      <p class="caption">
        {legend && (
          <span class="legend muted">
            {rounded(legend.low, 3)}
            <i class="ramp" style={{ background: legend.gradient }} />
            {rounded(legend.high, 3)}
          </span>
        )}
        <span class="readout" aria-live="polite">
          {element !== null && describe(element)}
        </span>
      </p>
    </div>
  );
}
