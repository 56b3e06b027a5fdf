// The content of an open row: its blocks, each folded or paged.

import { ArrowUpRight, ChevronDown, ChevronLeft, ChevronRight, Copy } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { EXCERPT_PAGE, type Page, type Row } from "../engine/messages";
import { formatCount } from "../format";
import { useRun } from "../run/view";
import { CopyButton } from "../widgets/CopyButton";
import { IconButton } from "../widgets/IconButton";
import { BlockContent } from "./BlockContent";
import type { Opened } from "./details";
import { mark, scrollToMark } from "./marks";
import { scrollAround } from "./scroll";
import { useTranscript } from "./state";

/** The searches whose first match has been scrolled to. Drawing their row again must not scroll again. */
const visited = new WeakSet<object>();

export function DetailView({ row, opened }: { row: Row; opened: Opened }) {
  const run = useRun();
  const transcript = useTranscript();
  const element = useRef<HTMLDivElement>(null);
  const { blocks = [], split, followUps = [] } = opened.detail ?? {};
  useEffect(() => {
    if (!opened.find || !opened.detail || visited.has(opened.detail) || !element.current) return;
    visited.add(opened.detail);
    scrollToMark(element.current);
  }, [opened.detail]);

  const views = blocks.map((block, index) => (
    <BlockView key={`${opened.raw} ${index}`} row={row} index={index} page={block} />
  ));
  return (
    <div class="detail" ref={element}>
      {opened.error && <p class="fail">{opened.error}</p>}
      {opened.detail?.blocks.length === 0 && <p class="dim">Nothing more is on record.</p>}
      {split ? (
        <div class="exchange">
          {[0, split, ...followUps].map((start, column, starts) => (
            <div key={start}>{views.slice(start, starts[column + 1])}</div>
          ))}
        </div>
      ) : (
        views
      )}
      {row.links && (
        <p class="detail-links">
          {row.links.map((link) => (
            <a key={link.agent + link.step} href={run.route.fragmentOf(link)} onClick={() => transcript.select(row)}>
              <ArrowUpRight aria-hidden="true" />
              {link.text}
            </a>
          ))}
        </p>
      )}
    </div>
  );
}

interface BlockProps {
  row: Row;
  index: number;
  page: Page;
}

function BlockView({ row, index, page }: BlockProps) {
  const { details } = useTranscript();
  const [unfolded, setUnfolded] = useState<boolean>();
  const shown = !page.aside || (unfolded ?? (Boolean(page.marks) || page.number !== EXCERPT_PAGE));
  const content = useRef<HTMLDivElement>(null);
  const block = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (content.current && page.marks ? mark(content.current, page.marks) : undefined), [page, shown]);
  useEffect(() => {
    if (page.style === "picture" && page.number === EXCERPT_PAGE) details.turn(row, index, 1);
  }, [page]);

  const turn = async (number: number) => {
    await details.turn(row, index, number);
    // A shorter page, or the next one, would otherwise leave the reader far below its start.
    const top = block.current?.getBoundingClientRect().top ?? 0;
    scrollAround(block.current, (list) => (top < list.top ? top - list.top - 32 : 0));
  };
  const Chevron = shown ? ChevronDown : ChevronRight;
  return (
    <div class={`block block-${page.style}${page.failed ? " block-failed" : ""}`} ref={block}>
      {page.aside ? (
        <button type="button" class="block-label" aria-expanded={shown} onClick={() => setUnfolded(!shown)}>
          <Chevron aria-hidden="true" />
          {page.label}
        </button>
      ) : (
        page.label && <div class="block-label">{page.label}</div>
      )}
      {shown && (
        <div class="block-content" ref={content}>
          <BlockContent page={page} />
        </div>
      )}
      {shown && !page.short && <Pager page={page} turn={turn} text={() => details.text(row, index)} />}
    </div>
  );
}

function Pager({ page, turn, text }: { page: Page; turn(number: number): void; text(): Promise<string> }) {
  const { notice } = useTranscript();
  const { number, pages, extent } = page;
  return (
    <div class="pager">
      <button type="button" class="pager-fold" onClick={() => turn(number === EXCERPT_PAGE ? 1 : EXCERPT_PAGE)}>
        {number === EXCERPT_PAGE ? "Show more" : "Show less"}
      </button>
      {number !== EXCERPT_PAGE && pages > 1 && (
        <>
          <IconButton
            icon={ChevronLeft}
            label="Previous page"
            disabled={number === 1}
            onClick={() => turn(number - 1)}
          />
          <input
            class="field"
            type="number"
            aria-label="Page"
            min={1}
            max={pages}
            value={number}
            onChange={(event) => turn(Math.max(1, Math.min(pages, Math.round(event.currentTarget.valueAsNumber) || 1)))}
          />
          <span>of {formatCount(pages)}</span>
          <IconButton
            icon={ChevronRight}
            label="Next page"
            disabled={number === pages}
            onClick={() => turn(number + 1)}
          />
        </>
      )}
      <span>{extent}</span>
      <CopyButton notice={notice} label="Copy all of it" Icon={Copy} text={text} />
    </div>
  );
}
