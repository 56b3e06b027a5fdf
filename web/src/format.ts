// How figures read everywhere on the page. Times are in milliseconds, and 0 is "not recorded".
// They read as in the command: core/text/testdata/figures.json is the table of cases that both must pass.
import type { Spend } from "./engine/messages";

export const NOT_RECORDED = "–";

const whole = new Intl.NumberFormat("en-US");

export const formatCount = (n: number) => whole.format(n);

/** "1 agent", "2,048 agents". */
export const plural = (n: number, noun: string) => `${formatCount(n)} ${noun}${n === 1 ? "" : "s"}`;

/** Rounds halves up, as Go does. toFixed alone gives "1.0" for 1.05. */
const decimals = (value: number, places: number) => (Math.round(value * 10 ** places) / 10 ** places).toFixed(places);

function scaled(n: number, units: string[]): string {
  let value = n;
  let unit = 0;
  while (value >= 999.5 && unit < units.length - 1) {
    value /= 1000;
    unit++;
  }
  return decimals(value, unit > 0 && value < 9.95 ? 1 : 0) + units[unit];
}

/** "950", "1.2k", "46M". */
export const formatTokens = (n: number) => scaled(n, ["", "k", "M", "B"]);

export const formatBytes = (n: number) => scaled(n, [" B", " kB", " MB", " GB"]);

const HALF_CENT = 0.005;

/** "$12.40", or "<$0.01" for what would read as nothing. */
export function formatDollars(usd: number): string {
  if (usd > 0 && usd < HALF_CENT) return "<$0.01";
  const cents = Math.round(usd * 100);
  return `$${formatCount(Math.floor(cents / 100))}.${String(cents % 100).padStart(2, "0")}`;
}

export const formatAtLeast = (usd: number) => (usd < HALF_CENT ? `≥$${decimals(usd, 4)}` : `≥${formatDollars(usd)}`);

export const formatEstimate = (usd: number) => (usd > 0 ? `~${formatDollars(Math.max(usd, 0.01))}` : NOT_RECORDED);

/** "$12.40", "≥$12.40", "unpriced", or a dash where no usage is on record. */
export function formatSpend(spend: Spend): string {
  if (spend.usd === null) return spend.unpriced?.length ? "unpriced" : NOT_RECORDED;
  return spend.lowerBound || spend.unpriced?.length ? formatAtLeast(spend.usd) : formatDollars(spend.usd);
}

/** Says in words how sure a cost is, for a tooltip. */
export function explainSpend(spend: Spend): string {
  if (spend.tokens === null) return "No usage is on record.";
  const parts = [`${formatCount(spend.tokens)} tokens.`];
  if (spend.lowerBound) parts.push("More was used than the files record.");
  if (spend.likely) parts.push(`The text on record makes ${formatEstimate(spend.likely)} likely.`);
  if (spend.unpriced?.length) parts.push(`No price is known for ${spend.unpriced.join(", ")}.`);
  return parts.join(" ");
}

/** "12 ms", "4.1 s", "9 min 5 s", "12 min", "4 h 18 min", "3 d 2 h". */
export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const minutes = Math.round(seconds / 60);
  const hours = Math.round(minutes / 60);
  if (ms < 1000) return `${Math.floor(ms)} ms`;
  if (ms < 9950) return `${decimals(ms / 1000, 1)} s`;
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 600) return twoUnits(seconds, 60, "min", "s");
  if (minutes < 60) return `${minutes} min`;
  if (minutes < 48 * 60) return twoUnits(minutes, 60, "h", "min");
  return twoUnits(hours, 24, "d", "h");
}

function twoUnits(small: number, perLarge: number, largeUnit: string, smallUnit: string): string {
  const large = `${Math.floor(small / perLarge)} ${largeUnit}`;
  return small % perLarge === 0 ? large : `${large} ${small % perLarge} ${smallUnit}`;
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
