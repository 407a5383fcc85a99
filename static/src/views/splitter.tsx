// The line between the two panes, which the pointer or the arrow keys move.

import { signal } from "@preact/signals";

const [NARROWEST, WIDEST, KEY_STEP] = [20, 75, 5];

/** The left pane's part of the width, in percent. */
export const split = signal(46);

function moveTo(percent: number): void {
  split.value = Math.min(Math.max(percent, NARROWEST), WIDEST);
}

export function Splitter() {
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label="Width of the left pane"
      aria-orientation="vertical"
      aria-valuenow={Math.round(split.value)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) moveTo((100 * clientX) / innerWidth);
      }}
      onKeyDown={({ key }) =>
        moveTo(split.value + ({ ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[key] ?? 0))
      }
    />
  );
}
