// A table whose amounts are all lower bounds says so once, in its head.
import type { Spend } from "./engine/messages";
import { formatSpend } from "./format";

const AT_LEAST = "≥";

export interface Amounts {
  /** Whether the head has the mark, and the amounts do not. */
  saidOnce: boolean;
  head(name: string): string;
  format(spend: Spend): string;
}

/** How to write the amounts of one table. */
export function amountsOf(spends: Spend[]): Amounts {
  const priced = spends.filter(({ usd }) => usd !== null);
  const saidOnce = priced.length > 0 && priced.every(({ lowerBound, unpriced }) => lowerBound || unpriced?.length);
  return {
    saidOnce,
    head: (name) => (saidOnce ? `${name} ${AT_LEAST}` : name),
    format: (spend) => (saidOnce ? formatSpend(spend).replace(AT_LEAST, "") : formatSpend(spend)),
  };
}
