import { Check, CircleDashed, CircleDot, CircleStop, CircleX } from "lucide-preact";
import type { Status } from "../engine/messages";

const ICONS = { spawning: CircleDashed, running: CircleDot, completed: Check, failed: CircleX, stopped: CircleStop };

/** An agent's status, as a shape and a word as well as a colour. */
export function StatusMark({ status }: { status: Status }) {
  const Icon = ICONS[status];
  return (
    <span class={`status status-${status}`} title={status === "running" ? "No end is on record" : undefined}>
      <Icon aria-hidden="true" />
      <span class="status-word">{status}</span>
    </span>
  );
}
