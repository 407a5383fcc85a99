// Text that may be long enough to scroll, and so must be reachable by keyboard.

export function TextBlock({ id, children }: { id?: string; children: string }) {
  return (
    <pre id={id} class="text" tabIndex={children ? 0 : undefined}>
      {children}
    </pre>
  );
}
