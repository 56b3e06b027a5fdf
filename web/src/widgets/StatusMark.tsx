import { Check, CircleDashed, CircleDot, CircleEllipsis, CircleStop, CircleX } from "lucide-preact";
import { now } from "../clock";
import type { Status } from "../engine/messages";

const ICONS = { spawning: CircleDashed, running: CircleDot, completed: Check, failed: CircleX, stopped: CircleStop };

/** An agent's status, as a shape and a word as well as a colour. From `quietFrom` on, it is not said to run. */
export function StatusMark({ status, quietFrom }: { status: Status; quietFrom?: number }) {
  if (quietFrom && now.value >= quietFrom) {
    return (
      <span
        class="status status-quiet"
        title="Nothing has been logged for half an hour. It was killed, or still waits for something."
      >
        <CircleEllipsis aria-hidden="true" />
        <span class="status-word">no end on record</span>
      </span>
    );
  }
  const Icon = ICONS[status];
  return (
    <span class={`status status-${status}`}>
      <Icon aria-hidden="true" />
      <span class="status-word">{status}</span>
    </span>
  );
}
