import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { exampleZip, test } from "./shell";
import { marked, openPage, writeFolder } from "./support";

test("the empty page warms its engine up, and an exported one does not", async ({ page }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    globalThis.asked = [];
    Worker.prototype.postMessage = function (message, transfer) {
      globalThis.asked.push(message.name);
      post.call(this, message, transfer);
    };
  });
  await openPage(page);
  expect(await page.evaluate("asked")).toContain("warmUp");
  const exported = `${writeFolder(test.info().outputPath(), { "run.html": "" })}/run.html`;
  execFileSync("../dist/banyan", ["export", exampleZip, "-o", exported], { stdio: "ignore" });
  await page.goto(`file://${exported}`);
  await marked(page, "opened");
  expect(await page.evaluate("asked")).not.toContain("warmUp");
});
