import { expect, type Page } from "@playwright/test";
import { highlighted, MOST_TOKENS } from "../src/transcript/syntax";
import { button, sessionLinks, test, writeLogs } from "./shell";
import { drop, openPage, writeFolder } from "./support";
import { Log } from "./transcripts";

async function dropBesideASession(page: Page, folder: string): Promise<void> {
  writeLogs("good", new Log("one").user("Kept").reply("Yes."));
  await drop(page, test.info().outputPath("good"), folder);
  await expect(sessionLinks(page)).toHaveText([/Kept/]);
  await button(page, /problem/i).click();
}

test("a folder that is too deep is named, and the rest loads", async ({ page }) => {
  await openPage(page);
  await dropBesideASession(page, writeFolder(test.info().outputPath("deep"), { [`${"d/".repeat(64)}a.jsonl`]: "{}" }));
  await expect(page.getByRole("dialog")).toContainText("more than 64 deep");
});

test("a folder with too many files is named, and the rest loads", async ({ page }) => {
  await page.addInitScript(() => {
    const { values } = FileSystemDirectoryHandle.prototype;
    const crowd = async function* () {
      // The other folder is listed first.
      await new Promise((later) => setTimeout(later, 500));
      for (let i = 0; i <= 200_000; i++) yield { kind: "file", name: `${i}.png` };
    };
    Object.assign(FileSystemDirectoryHandle.prototype, {
      values(this: FileSystemDirectoryHandle) {
        return this.name === "crowd" ? crowd() : values.call(this);
      },
    });
  });
  await openPage(page);
  await dropBesideASession(page, writeFolder(test.info().outputPath("crowd"), { "0.png": "" }));
  await expect(page.getByRole("dialog")).toContainText("200,000 files");
});

test("code that is costly to colour is shown plain", () => {
  const line = "let a = 1;";
  expect(highlighted(line, "js")).toContain("<span");
  for (const text of [`${line}\n`.repeat(MOST_TOKENS), line.padEnd(2001)]) expect(highlighted(text, "js")).toBe(text);
});
