import type { Signal } from "@preact/signals";

interface Props {
  label: string;
  /** "vertical" lies between a left and a right pane. */
  orientation: "vertical" | "horizontal";
  /** Takes the size of the pane before it, in pixels. */
  size: Signal<number>;
  min: number;
  max: number;
}

const STEP = 24;

/** A handle that resizes the element before it. A double click gives the size back to the layout, as 0. */
export function Splitter({ label, orientation, size, min, max }: Props) {
  const vertical = orientation === "vertical";
  const resize = (handle: HTMLElement, to: (pane: DOMRect) => number) => {
    const pane = handle.previousElementSibling?.getBoundingClientRect();
    if (pane) size.value = Math.round(Math.max(min, Math.min(max, to(pane))));
  };
  return (
    <div
      class={`splitter ${orientation}`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={size.value}
      aria-valuemin={0}
      aria-valuemax={max}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        if (!currentTarget.hasPointerCapture(pointerId)) return;
        resize(currentTarget, (pane) => (vertical ? clientX - pane.left : clientY - pane.top));
      }}
      onDblClick={() => {
        size.value = 0;
      }}
      onKeyDown={(event) => {
        const direction = (vertical ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"]).indexOf(event.key);
        if (direction < 0) return;
        event.preventDefault();
        resize(event.currentTarget, (pane) => (vertical ? pane.width : pane.height) + (direction ? STEP : -STEP));
      }}
    />
  );
}
