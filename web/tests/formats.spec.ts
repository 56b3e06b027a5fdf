import { expect, test } from "@playwright/test";
import { drop, openPage } from "./support";

/** Each fixture's title, one of its agents with its level and status, and something that its transcript shows. */
const fixtures: [folder: string, title: string, agent: string, level: number, status: string, shown: string][] = [
  ["codex/testdata/paths", "Get the harvest report ready", "fetch_weather", 2, "failed", "Started /root/check_yields"],
  ["codex/testdata/ids", "Rename the pear module.", "Fix the name in the docs.", 3, "failed", "apply_patch"],
  ["aisystems/testdata/combined", "Write the jar labels.", "Label the honey", 2, "failed", "One label is done."],
  ["aisystems/testdata/state", "Plan the spring grafts.", "Check the soil", 3, "failed", "Use M9 for all."],
  ["aisystems/testdata/stream", "Why does the cider press jam?", "Count the jams", 3, "completed", "ask two agents."],
  ["aisystems/testdata/old-stream", "Count the hives.", "Count the south field", 2, "failed", "Asking a helper."],
  ["team9/testdata/log", "Prepare the market stall.", "Write the sign.", 2, "no end on record", "Steps not recorded"],
  ["team9/testdata/steps", "Plan the delivery route.", "Measure the distances.", 3, "failed", "Start at the mill."],
  ["codey/testdata/spawn", "Tidy up the seed catalogue.", "latin", 2, "failed", "edit_file"],
  ["openai/testdata/list", "Check the irrigation schedule.", "Check the west beds", 2, "failed", "cat schedule.txt"],
];

test("one drop may mix every format", async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 1400 });
  await openPage(page);
  await drop(page, ...fixtures.map(([folder]) => `../core/formats/${folder}`));
  for (const [folder, title, agent, level, status, shown] of fixtures) {
    await test.step(folder, async () => {
      await page.getByRole("navigation", { name: "Sessions" }).getByText(title).click();
      const row = page.getByRole("treegrid").getByRole("row").filter({ hasText: agent });
      await expect(row).toHaveAttribute("aria-level", String(level));
      await expect(row).toContainText(status);
      await expect(page.locator(".row-list").getByText(shown).first()).toBeVisible();
    });
  }
});
