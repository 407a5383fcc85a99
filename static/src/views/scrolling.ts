// Brings what was chosen or found into view.

/** A `ref` for the chosen item of a list. The list scrolls, and the page around it stays still. */
export function scrollTo(item: HTMLElement | null): void {
  requestAnimationFrame(() => {
    const list = item?.closest(".scrolling, .items");
    if (!item || !list) return;
    const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
    }
    if (inner.left < outer.left || inner.right > outer.right) {
      list.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
    }
  });
}
