// Scrolls the list that an element lies in, by where the element is on screen.

/** Scrolls by the pixels that `distance` gives for the list's box. */
export function scrollAround(element: Element | null, distance: (list: DOMRect) => number): void {
  const list = element?.closest(".virtual");
  const pixels = list ? distance(list.getBoundingClientRect()) : 0;
  if (pixels !== 0) list?.scrollBy(0, pixels);
}
