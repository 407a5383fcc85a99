// How a view refers to lines of the source.

import { useEffect } from "preact/hooks";
import { lineRanges } from "../figures.ts";
import { hoveredLines, selectedLines } from "../state/pointing.ts";

export function linesText(lines: readonly number[]): string {
  return `${lines.length === 1 ? "line" : "lines"} ${lineRanges(lines)}`;
}

/** Keeps these lines lit for as long as the component is shown. */
export function useSelectedLines(lines: readonly number[] | undefined): void {
  useEffect(() => {
    selectedLines.value = lines ?? [];
    return () => {
      selectedLines.value = [];
      hoveredLines.value = null;
    };
  }, [lines]);
}
