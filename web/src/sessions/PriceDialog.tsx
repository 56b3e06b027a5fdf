import { useState } from "preact/hooks";
import type { SessionTree, Spend } from "../engine/messages";
import { UNKNOWN_MODEL } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { formatDollars, formatEstimate, formatSpend } from "../format";
import { askForFiles } from "../intake/choose";
import { native } from "../pristine";
import { Dialog } from "../widgets/Dialog";
import { priceTable, setPrices } from "./prices";

function Bill({ total, bill }: { total: Spend; bill: NonNullable<SessionTree["bill"]> }) {
  const { usd, unaccounted } = bill;
  return (
    <>
      <dl class="bill">
        <dt>The client's own bill{bill.withOrigin && ", with the session that this one was forked from"}</dt>
        <dd class="figure">{formatDollars(usd)}</dd>
        <dt>The responses in the files</dt>
        <dd class="figure">{formatSpend(total)}</dd>
        {unaccounted !== null && (
          <>
            <dt>Not accounted for by the files</dt>
            <dd class="figure">{formatDollars(unaccounted)}</dd>
          </>
        )}
      </dl>
      <p class="dim">
        A client also pays for requests that it does not log, such as titles and compactions. Its bill may use other
        prices, or cover only the latest run of a resumed session.
      </p>
    </>
  );
}

/** Says how costs are reached, and takes the user's own price table. */
export function PriceDialog({
  total,
  bill,
  onClose,
}: {
  total: Spend;
  bill?: SessionTree["bill"];
  onClose: () => void;
}) {
  const [error, setError] = useState("");
  const facts = useQuery("priceFacts", {}).answer;
  const unpriced = total.unpriced?.filter((model) => model !== UNKNOWN_MODEL) ?? [];
  const use = (file: File | null) =>
    setPrices(file).then(
      () => setError(""),
      (cause: Error) => setError(`${file?.name}: ${cause.message}`),
    );
  return (
    <Dialog title="About these costs" class="prices" onClose={onClose}>
      <p>
        Costs are the tokens on record at each vendor's <strong>list prices</strong>
        {facts && ` of ${facts.listDate}`}, with every response counted once. A subscription or a discount changes what
        you really pay.
      </p>
      {total.custom && <p>Here some prices come from another table: your own, or that of whoever shared this.</p>}
      {total.lowerBound && <p>≥ marks a lower bound: more was used than the files record.</p>}
      {total.likely && (
        <p>
          Older clients count almost none of their output. With an estimate of that from the text on record, the cost is
          likely {formatEstimate(total.likely)}.
        </p>
      )}
      {unpriced.length > 0 && <p>No price is known for {unpriced.join(", ")}, so that usage is left out.</p>}
      {total.unpriced?.includes(UNKNOWN_MODEL) && (
        <p>Some usage is on record without its model, and so has no price.</p>
      )}
      {bill && <Bill total={total} bill={bill} />}
      <h3>Your own prices</h3>
      <p class="dim">
        A CSV or tab-separated table in dollars per million tokens, with a header line. A rate that you leave out keeps
        the model's list ratio to input.
      </p>
      <pre>{"model\tinput\toutput\tcache_read\nmy-model\t3\t15\t0.3"}</pre>
      <div class="prices-buttons">
        <button type="button" class="button" onClick={() => askForFiles({}, ([file]) => file && use(file))}>
          Load a price table
        </button>
        {(priceTable.value || (native && total.custom)) && (
          <>
            <span class="clip">Using {priceTable.value?.name ?? "a table of your own"}</span>
            <button type="button" class="link-button" onClick={() => use(null)}>
              Go back to list prices
            </button>
          </>
        )}
      </div>
      {facts?.warning && <p role="status">{facts.warning}</p>}
      {error && (
        <p class="fail" role="alert">
          {error}
        </p>
      )}
    </Dialog>
  );
}
