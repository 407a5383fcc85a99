// Code that came with the work runs only once the visitor has asked for it.

import { computed, signal } from "@preact/signals";
import type { Pattern } from "../storage/work.ts";
import { place } from "./place.ts";
import { work } from "./workspace.ts";

/** The pattern whose Apply button was pressed. No other is ever run; an edit makes a new one. */
export const approved = signal<Pattern | null>(null);
export const appliedPattern = computed(() =>
  place.value === "browser" && approved.value === work.value.pattern ? approved.value : null,
);
