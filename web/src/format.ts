// How figures read everywhere on the page. Times are in milliseconds, and 0 is "not recorded".
import type { Spend } from "./engine/queries";

export const NOT_RECORDED = "–";

const whole = new Intl.NumberFormat("en-US");
const cents = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export const formatCount = (n: number) => whole.format(n);

/** "1 agent", "2,048 agents". */
export const plural = (n: number, noun: string) => `${formatCount(n)} ${noun}${n === 1 ? "" : "s"}`;

/** "950", "1.23k", "45.6M". */
export const formatTokens = (n: number) => compact.format(n).replace("K", "k");

/** "$12.40"; small amounts keep enough digits not to read as nothing. */
export function formatDollars(usd: number): string {
  if (usd <= 0 || usd >= 0.01) return cents.format(usd);
  return usd < 0.0001 ? "<$0.0001" : `$${usd.toFixed(4)}`;
}

/** "$12.40", "≥$12.40", "unpriced", or a dash where no usage is on record. */
export function formatSpend(spend: Spend): string {
  if (spend.usd === null) return spend.unpriced?.length ? "unpriced" : NOT_RECORDED;
  return (spend.lowerBound || spend.unpriced?.length ? "≥" : "") + formatDollars(spend.usd);
}

/** Says in words how sure a cost is, for a tooltip. */
export function explainSpend(spend: Spend): string {
  if (spend.tokens === null) return "No usage is on record.";
  const parts = [`${formatCount(spend.tokens)} tokens.`];
  if (spend.lowerBound) parts.push("More was used than the files record.");
  if (spend.unpriced?.length) parts.push(`No price is known for ${spend.unpriced.join(", ")}.`);
  return parts.join(" ");
}

export function formatBytes(n: number): string {
  if (n < 1e3) return `${n} B`;
  const [unit, size] = n < 1e6 ? ["kB", n / 1e3] : n < 1e9 ? ["MB", n / 1e6] : ["GB", n / 1e9];
  return `${size.toFixed(size < 10 ? 1 : 0)} ${unit}`;
}

/** "12 ms", "4.1 s", "41 s", "9m 05s", "4h 18m", "3d 2h". */
export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 9950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds} s`;
  const two = (n: number) => String(n % 60).padStart(2, "0");
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m ${two(seconds)}s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 48 * 60) return `${Math.floor(minutes / 60)}h ${two(minutes)}m`;
  return `${Math.floor(minutes / 1440)}d ${Math.floor(minutes / 60) % 24}h`;
}

/** How long something ran. */
export const formatSpan = (start: number, end: number) => (start && end ? formatDuration(end - start) : NOT_RECORDED);

function localTime(options: Intl.DateTimeFormatOptions): (time: number) => string {
  let format: Intl.DateTimeFormat | undefined; // making one takes milliseconds, so none is made at start-up
  return (time) => {
    format ??= new Intl.DateTimeFormat(undefined, options);
    return time && Math.abs(time) < 8.64e15 ? format.format(time) : NOT_RECORDED;
  };
}

export const formatClock = localTime({ hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" });
export const formatDay = localTime({ dateStyle: "medium" });
export const formatDateTime = localTime({ dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });
