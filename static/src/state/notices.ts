// Messages across the top of the page. There is one for each topic; a new one replaces the old.

import { signal } from "@preact/signals";

export type Topic =
  | "address"
  | "browser"
  | "compiler"
  | "device"
  | "draft"
  | "file"
  | "function"
  | "samples"
  | "share"
  | "storage";

export interface Notice {
  topic: Topic;
  severity: "error" | "info";
  text: string;
  /** Buttons, by name. Pressing one dismisses the notice. */
  actions?: Record<string, () => void>;
  /** An address to copy. */
  link?: string;
}

export const notices = signal<Notice[]>([]);

export function dismiss(topic: Topic): void {
  notices.value = notices.peek().filter((notice) => notice.topic !== topic);
}

export function notify(
  topic: Topic,
  severity: Notice["severity"],
  text: string,
  extras: Pick<Notice, "actions" | "link"> = {},
): void {
  dismiss(topic);
  notices.value = [...notices.peek(), { topic, severity, text, ...extras }];
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
