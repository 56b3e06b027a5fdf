// The time now, for what must change as it passes although no file does.
import { signal } from "@preact/signals";

const TICK = 20_000;

export const now = signal(0);

export function startClock(): void {
  const tick = () => {
    now.value = Date.now();
  };
  tick();
  setInterval(tick, TICK);
  document.addEventListener("visibilitychange", tick); // a hidden tab's timers are slowed or stopped
}
