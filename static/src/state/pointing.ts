// Where the visitor is looking: the open tab, and the links between source lines and kernels.

import { computed, signal } from "@preact/signals";

export type Tab = "Results" | "Passes" | "WGSL" | "Dispatches" | "Value" | "Compare" | "Your pass";

export const tab = signal<Tab>("Results");

/** Opens a tab. On a narrow screen the tabs lie below the source, so the page scrolls to them. */
export function show(wanted: Tab): void {
  tab.value = wanted;
  document.querySelector(".views")?.scrollIntoView({ block: "nearest" });
}

export const chosenKernel = signal(0);

export const hoveredLine = signal<number | null>(null);
export const cursorLine = signal<number | null>(null);
export const cursorColumn = signal(1);
/** The source line under the pointer, else that of the cursor. */
export const pointedLine = computed(() => hoveredLine.value ?? cursorLine.value);

/** The source lines of what is selected in a view, and of what is pointed at there. */
export const selectedLines = signal<readonly number[]>([]);
export const hoveredLines = signal<readonly number[] | null>(null);

/** A place to scroll the source to. With a column, the cursor and the focus go there too. */
export const revealed = signal<{ line: number; column?: number } | null>(null);

export function isPointedAt(lines: readonly number[]): boolean {
  return pointedLine.value !== null && lines.includes(pointedLine.value);
}

/** Handlers for an element that lights source lines, by pointer and by keyboard alike. */
export function lighting(lines: readonly number[]) {
  const enter = () => {
    hoveredLines.value = lines;
  };
  const leave = () => {
    hoveredLines.value = null;
  };
  return { onPointerEnter: enter, onPointerLeave: leave, onFocus: enter, onBlur: leave };
}
