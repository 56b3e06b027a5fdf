import { useEffect, useRef } from "preact/hooks";
import { VirtualList } from "../widgets/VirtualList";
import { type Listing, ROW_HEIGHT } from "./listing";
import { RowView } from "./RowView";
import { useTranscript } from "./state";

/** How many times more lines a text takes in a pane. */
const NARROW = 1.5;

/** The rows of one view. A pane ends in blank space, so that any of its rows can be brought level with a time. */
export function RowList({ listing, label }: { listing: Listing; label: string }) {
  const transcript = useTranscript();
  const { view, total, rows, error } = listing.shown.value;
  const pane = view.layout === "alone";
  const leading = useRef({ wanted: false, key: "" }).current;

  // The top row may arrive after the scroll that brought it there.
  const atTop = () => {
    const top = listing.top();
    if (!pane) transcript.topAgent.value = top?.agent ?? "";
    if (!top || !leading.wanted) return;
    if (top.key !== leading.key) transcript.align(listing, top);
    Object.assign(leading, { wanted: false, key: top.key });
  };
  useEffect(() => {
    listing.fill();
    atTop();
  }, [rows]);

  return (
    <div class="row-list">
      {error && (
        <p class="banner fail" role="alert">
          {error}
        </p>
      )}
      {total === 0 && (
        <p class="empty">
          {Object.keys(view.filter).length ? "No step matches the filters." : "No steps are on record."}
        </p>
      )}
      <VirtualList
        role="list"
        aria-label={label}
        aria-busy={total === undefined}
        tabIndex={0}
        hidden={total === 0}
        count={total ? total + Number(pane) : 0}
        start={listing.start}
        tall={transcript.height}
        estimate={ROW_HEIGHT}
        guess={(index) => {
          const row = rows.get(index);
          const lines = row && transcript.details.of(row)?.detail?.lines;
          return lines ? (1 + lines * (pane ? NARROW : 1)) * ROW_HEIGHT : 0;
        }}
        overscan={pane ? ROW_HEIGHT / 2 : 2 * ROW_HEIGHT}
        layout={`${view.layout} ${view.focus}`}
        handle={listing.list}
        onRange={listing.draws}
        onUserScroll={() => {
          leading.wanted = true;
          atTop();
        }}
        row={(index) => {
          const row = rows.get(index);
          if (row) return <RowView key={`${row.type} ${row.key}`} row={row} layout={view.layout} />;
          return <div key={index} class={index === total ? "row-end" : "row-waiting"} />;
        }}
      />
    </div>
  );
}
