// Folders that Chromium keeps from pages, and what the empty page says of where sessions are.
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { button, test, writeLogs } from "./shell";
import { drop, openPage, startDrop } from "./support";
import { Log, rowWith } from "./transcripts";

const writeProject = (name = "projects") => writeLogs(name, new Log(name).user("Count the pears").reply("Nine."));

/** A real refusal waits on a dialog that a headless browser cannot close. Once closed, it gives no handle. */
function refuseHandles(page: Page, name: string): Promise<unknown> {
  return page.addInitScript((refused) => {
    const real = DataTransferItem.prototype.getAsFileSystemHandle;
    DataTransferItem.prototype.getAsFileSystemHandle = async function (this: DataTransferItem) {
      const handle = await real?.call(this);
      return handle && handle.name !== refused ? handle : null;
    };
    window.showDirectoryPicker = () => Promise.reject(new DOMException("The user aborted a request.", "AbortError"));
  }, name);
}

async function usePlainDialog(page: Page, folder: string): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Use the plain dialog").click();
  await (await chooser).setFiles(folder);
  await expect(rowWith(page, "Nine.")).toBeVisible();
  await expect(button(page, "Use the plain dialog")).toBeHidden();
}

test("a refused drop says why, and offers ways that work", async ({ page }) => {
  await refuseHandles(page, "projects");
  await openPage(page);
  const folder = writeProject();
  await startDrop(page, folder);
  await expect(page.getByRole("alert")).toHaveText([/refused to open projects\..*~\/\.config.*banyan open PATH/]);
  await usePlainDialog(page, folder);
});

test("the rest of a drop is read beside a refused folder", async ({ page }) => {
  await refuseHandles(page, "kept");
  await openPage(page);
  await drop(page, writeProject("kept"), writeProject());
  await expect(rowWith(page, "Nine.")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("refused to open kept.");
  await button(page, "Dismiss").click();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a file is read without its handle", async ({ page }) => {
  await refuseHandles(page, "projects.jsonl");
  await openPage(page);
  await drop(page, join(writeProject(), "projects.jsonl"));
  await expect(rowWith(page, "Nine.")).toBeVisible();
});

test("the served page reads a folder without its handle", async ({ page, servedURL }) => {
  await refuseHandles(page, "projects");
  await openPage(page, servedURL);
  await drop(page, writeProject());
  await expect(rowWith(page, "Nine.")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a dialog that gives no folder offers the plain one", async ({ page }) => {
  await refuseHandles(page, "projects");
  await openPage(page);
  await button(page, "Choose a folder").click();
  await expect(page.getByRole("status")).toContainText("Was your folder refused?");
  await usePlainDialog(page, writeProject());
});

test("the empty page covers the clients' variables, WSL and the command", async ({ page }) => {
  await openPage(page);
  const main = page.getByRole("main");
  await expect(main).toContainText("If CLAUDE_CONFIG_DIR is set, its folder takes the place of .claude.");
  await expect(main).toContainText("If CODEX_HOME is set, its folder takes the place of .codex.");
  await button(page, "WSL").click();
  await expect(main).toContainText(String.raw`\\wsl.localhost\DISTRO\home\USER\.claude\projects`);
  await expect(main).toContainText("run banyan inside WSL");
});
