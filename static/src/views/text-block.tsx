// Text that may be long enough to scroll, and so must be reachable by keyboard.

/** Longer text keeps to one row a line, so that the first result does not hide the others. */
const LONGEST_WRAPPED = 400;

export const isLong = (text: string) => text.length > LONGEST_WRAPPED;

export function TextBlock({ id, children }: { id?: string; children: string }) {
  return (
    <pre
      id={id}
      class={isLong(children) ? "text long" : "text"}
      tabIndex={children ? 0 : undefined}
    >
      {children}
    </pre>
  );
}
