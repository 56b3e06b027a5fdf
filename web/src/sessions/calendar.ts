// The headings of the session list, in the user's time zone and language.
import type { Calendar } from "../engine/messages";

const MONTHS_NAMED = 36;

let monthName: Intl.DateTimeFormat | undefined;

export function calendarAt(now: number): Calendar {
  monthName ??= new Intl.DateTimeFormat(undefined, { month: "long", year: "numeric" });
  const today = new Date(now);
  const daysAgo = (days: number) => new Date(today.getFullYear(), today.getMonth(), today.getDate() - days).getTime();
  const periods = [
    { name: "Today", from: daysAgo(0) },
    { name: "Yesterday", from: daysAgo(1) },
    { name: "Previous 7 days", from: daysAgo(7) },
  ];
  for (let back = 0; back < MONTHS_NAMED; back++) {
    const first = new Date(today.getFullYear(), today.getMonth() - back, 1);
    periods.push({ name: monthName.format(first), from: first.getTime() });
  }
  return { now, periods };
}
