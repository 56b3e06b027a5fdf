import { ChevronLeft, ChevronRight } from "lucide-preact";
import { formatCount } from "../format";

export const PAGE = 100;

export function Pager({ from, total, onMove }: { from: number; total: number; onMove(from: number): void }) {
  if (total <= PAGE) return null;
  return (
    <div class="share-line share-pager">
      <span class="dim figure">
        {formatCount(from + 1)}–{formatCount(Math.min(from + PAGE, total))} of {formatCount(total)}
      </span>
      <button
        type="button"
        class="icon-button"
        aria-label="Previous page"
        disabled={from === 0}
        onClick={() => onMove(from - PAGE)}
      >
        <ChevronLeft />
      </button>
      <button
        type="button"
        class="icon-button"
        aria-label="Next page"
        disabled={from + PAGE >= total}
        onClick={() => onMove(from + PAGE)}
      >
        <ChevronRight />
      </button>
    </div>
  );
}
