// Zooming and panning the bars with a pointer.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useRun } from "../run/view";
import type { Scale } from "./axis";

/** A press that moves less than this is a click. */
const SLOP = 4;

export function useWidth(box: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(box.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (box.current) observer.observe(box.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return width;
}

export const within = (event: Event, selector: string) => (event.target as Element).closest<HTMLElement>(selector);

/** Handlers for the element around the ruler and the rows, and whether the last press was a drag. */
export function useGestures(scale: Scale, xOf: (event: MouseEvent) => number) {
  const run = useRun();
  const press = useRef({ from: null as Scale | null, x: 0, dragged: false }).current;
  return {
    dragged: () => press.dragged,
    handlers: {
      onWheel(event: WheelEvent) {
        if (!within(event, ".tree-time")) return;
        const sideways = event.shiftKey
          ? event.deltaX + event.deltaY
          : Math.abs(event.deltaX) > Math.abs(event.deltaY)
            ? event.deltaX
            : 0;
        if (sideways) run.look.timeWindow.value = scale.panned(sideways);
        else if (event.ctrlKey || event.metaKey || within(event, ".ruler")) {
          run.look.timeWindow.value = scale.zoomed(2 ** (-Math.max(-50, Math.min(50, event.deltaY)) / 100), xOf(event));
        } else return;
        event.preventDefault();
      },
      onPointerDown(event: PointerEvent) {
        Object.assign(press, {
          from: within(event, ".tree-row .tree-time") && scale,
          x: event.clientX,
          dragged: false,
        });
      },
      onPointerMove(event: PointerEvent) {
        if (!press.from || event.buttons !== 1) return;
        press.dragged ||= Math.abs(event.clientX - press.x) > SLOP;
        if (!press.dragged) return;
        (event.currentTarget as Element).setPointerCapture(event.pointerId);
        run.look.timeWindow.value = press.from.panned(press.x - event.clientX);
      },
      onPointerUp() {
        press.from = null;
      },
    },
  };
}
