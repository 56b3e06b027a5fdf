import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import * as format from "../src/format";

const STYLES = {
  dollars: format.formatDollars,
  atLeast: format.formatAtLeast,
  estimate: format.formatEstimate,
  duration: format.formatDuration,
  tokens: format.formatTokens,
  bytes: format.formatBytes,
  number: format.formatCount,
  agents: (n) => format.plural(n, "agent"),
};

test("the page writes figures as the command does", () => {
  const cases = JSON.parse(readFileSync("../core/text/testdata/figures.json", "utf8"));
  expect(cases.map(({ style, value }) => ({ style, value, want: STYLES[style](value) }))).toEqual(cases);
});
