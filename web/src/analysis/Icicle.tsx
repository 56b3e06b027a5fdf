import { Fragment } from "preact";
import type { Cell, Money, Spend } from "../engine/messages";
import { formatSpend, formatTokens } from "../format";
import { useRun } from "../run/view";
import { Jump } from "./links";
import { formatShare, percent } from "./parts";

const ROW = 34;

/** What a share is of: dollars, or tokens where nothing has a price. */
export const formatAmount = (spend: Spend, byTokens: boolean) =>
  byTokens ? `${formatTokens(spend.tokens ?? 0)} tokens` : formatSpend(spend);

/** Cost over the tree: an agent is as wide as all that it and its agents spent. */
export function Icicle({ money, onZoom }: { money: Money; onZoom: (agent: string) => void }) {
  const run = useRun();
  const rows = Math.max(...money.cells.map(({ row }) => row + 1));
  const above = run
    .lineage(money.agent)
    .slice(0, -1)
    .map(({ id }) => id);
  return (
    <section class="part" aria-label="Cost by agent">
      <h2>
        Cost by agent{" "}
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
      <div class="icicle" style={{ height: `${rows * ROW}px` }}>
        {money.cells.map((cell) => (
          <Block key={cell.agent} cell={cell} byTokens={money.byTokens} onChoose={onZoom} />
        ))}
      </div>
    </section>
  );
}

function Block({ cell, byTokens, onChoose }: { cell: Cell; byTokens: boolean; onChoose: (agent: string) => void }) {
  const run = useRun();
  const [label, total, own] = [
    run.label(cell.agent),
    formatAmount(cell.total, byTokens),
    formatAmount(cell.own, byTokens),
  ];
  const description = `${label}: ${total} (${formatShare(cell.width)}), of which ${own} its own`;
  const style = {
    top: `${cell.row * ROW}px`,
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
