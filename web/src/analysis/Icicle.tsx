import { Fragment } from "preact";
import { type Amounts, amountsOf } from "../amounts";
import type { Cell, Money, Spend } from "../engine/messages";
import { formatTokens } from "../format";
import { useRun } from "../run/view";
import { Jump } from "./links";
import { formatShare, percent } from "./parts";

/** The heights of a row in pixels. One with a cell narrower than NARROW is tall, for names that run downwards. */
const SHORT_ROW = 38;
const TALL_ROW = 132;
const NARROW = 0.1;

/** Writes what shares are of: dollars, or tokens where nothing has a price. */
export function amountsFor(money: Money, entries: { total: Spend }[]): Amounts {
  if (!money.byTokens) return amountsOf(entries.map(({ total }) => total));
  return { saidOnce: false, head: (name) => name, format: ({ tokens }) => `${formatTokens(tokens ?? 0)} tokens` };
}

/** Where each row starts, and last where they end. */
function rowTops(cells: Cell[]): number[] {
  const rows = Math.max(...cells.map(({ row }) => row + 1));
  const tops = [0];
  for (let row = 0; row < rows; row++) {
    const tall = cells.some((cell) => cell.row === row && cell.width < NARROW);
    tops.push((tops[row] ?? 0) + (tall ? TALL_ROW : SHORT_ROW));
  }
  return tops;
}

/** Cost over the tree: an agent is as wide as all that it and its agents spent. */
export function Icicle({ money, onZoom }: { money: Money; onZoom: (agent: string) => void }) {
  const run = useRun();
  const tops = rowTops(money.cells);
  const amounts = amountsFor(money, money.cells);
  const above = run
    .lineage(money.agent)
    .slice(0, -1)
    .map(({ id }) => id);
  return (
    <section class="part" aria-label="Cost by agent">
      <h2>
        {amounts.saidOnce ? "Cost by agent, at least" : "Cost by agent"}{" "}
        <span class="dim">
          {above.length === 0 && "the solid part is an agent's own spending; choose one to zoom in"}
          {above
            .filter((_, index) => index === 0 || index >= above.length - 3)
            .map((agent) => (
              <Fragment key={agent}>
                <button type="button" class="link-button" onClick={() => onZoom(agent)}>
                  {run.label(agent)}
                </button>
                {" › "}
              </Fragment>
            ))}
          {above.length > 0 && (
            <>
              {run.label(money.agent)} ·{" "}
              <Jump agent={money.agent} class="link-button">
                read its transcript
              </Jump>
            </>
          )}
        </span>
      </h2>
      <div class="icicle" style={{ height: `${tops.at(-1)}px` }}>
        {money.cells.map((cell) => (
          <Block key={cell.agent} cell={cell} tops={tops} amounts={amounts} onChoose={onZoom} />
        ))}
      </div>
    </section>
  );
}

interface BlockProps {
  cell: Cell;
  tops: number[];
  amounts: Amounts;
  onChoose: (agent: string) => void;
}

function Block({ cell, tops, amounts, onChoose }: BlockProps) {
  const run = useRun();
  const label = run.label(cell.agent);
  const total = amounts.format(cell.total);
  const own = amounts.format(cell.own);
  const [top = 0, bottom = 0] = tops.slice(cell.row);
  const description = `${label}: ${total} (${formatShare(cell.width)}), of which ${own} its own`;
  const style = {
    top: `${top}px`,
    height: `${bottom - top}px`,
    left: percent(cell.left),
    width: percent(cell.width),
    "--agent": run.color(cell.agent),
    "--delegated": percent(1 - cell.ownShare),
  };
  return (
    <button
      type="button"
      style={style}
      title={description}
      aria-label={description}
      onClick={() => onChoose(cell.agent)}
    >
      <span class="icicle-text">
        <span class="clip">{label}</span>
        <b class="icicle-total">{total}</b>
        <b class="icicle-share">{formatShare(cell.width)}</b>
        {cell.ownShare < 1 && <span class="icicle-own">own {own}</span>}
      </span>
    </button>
  );
}
