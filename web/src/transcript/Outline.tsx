// What the user typed, as a way into a long session.

import { useEffect, useMemo } from "preact/hooks";
import { engine } from "../engine/engine";
import { formatClock, formatDateTime } from "../format";
import { useRun } from "../run/view";
import { VirtualList } from "../widgets/VirtualList";
import { Listing, viewOf } from "./listing";
import { useTranscript } from "./state";

export function Outline() {
  const run = useRun();
  const { session, selected } = useTranscript();
  const listing = useMemo(() => new Listing(session, viewOf("outline")), [session]);
  useEffect(() => {
    listing.keepScroll(listing.view);
  }, [listing, engine.revision.value]);
  const { total, rows } = listing.shown.value;
  // On a narrow screen the outline covers the steps.
  const chosen = ({ currentTarget }: MouseEvent) => {
    const outline = (currentTarget as Element).closest(".outline");
    if (outline && getComputedStyle(outline).position === "absolute") run.outlineShown.value = false;
  };
  return (
    <nav class="outline" aria-label="Prompts">
      {total === 0 && <p class="empty">No prompts are on record.</p>}
      <VirtualList
        count={total ?? 0}
        estimate={48}
        onRange={listing.draws}
        row={(index) => {
          const row = rows.get(index);
          if (!row) return <div key={index} class="row-waiting" />;
          return (
            <a
              key={row.key}
              href={run.route.fragmentOf({ agent: row.agent, step: row.step })}
              aria-current={selected.value === row.key ? "true" : undefined}
              onClick={chosen}
            >
              <span class="dim figure" title={formatDateTime(row.time)}>
                {formatClock(row.time)}
              </span>
              <span class={row.faded ? "outline-text dim" : "outline-text"}>
                {row.tags?.map((tag) => `(${tag}) `)}
                {row.summary}
              </span>
            </a>
          );
        }}
      />
    </nav>
  );
}
