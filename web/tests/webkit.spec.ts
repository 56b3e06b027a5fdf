// WebKit, which is Safari's engine. Each test looks at a step's text: a tree is drawn even where no file can be read.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { SECRETS, sessionFiles } from "./share";
import { exampleZip, writeLogs } from "./shell";
import { offlineURL, writeFolder } from "./support";
import { Log } from "./transcripts";
import { test, type WebKit } from "./webkit";

test.slow();

const STEP = "main [role=listitem]";
const EXAMPLE_TEXT = "VAT is rounded in two places that disagree";
const SESSION_TEXT = "VAT is added twice.";

const ownHome = () => ({ HOME: test.info().outputPath("home") });
const banyan = (...args: string[]) => execFileSync("../dist/banyan", args, { env: ownHome(), stdio: "pipe" });
const writeSession = () => writeFolder(test.info().outputPath("shop"), sessionFiles("first", "checkout"));

const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => join(folder, name));

async function choose(webkit: WebKit, paths: string[], url = offlineURL): Promise<void> {
  await webkit.goto(url);
  await webkit.type("input[type=file]", paths.join("\n"));
}

async function expectAgentSays(webkit: WebKit, agent: string, text: string): Promise<void> {
  await webkit.click("[role=treegrid] .tree-label", agent);
  await webkit.find(STEP, text);
}

async function expectSearchFinds(webkit: WebKit, text: string): Promise<void> {
  await webkit.type("[aria-label='Search transcripts']", text);
  await webkit.click("[aria-label=Hits] a", text);
  await webkit.find(`${STEP}[aria-current]`, text);
}

/** Presses a button of the share dialog, and returns the text that it would have downloaded. */
async function downloadText(webkit: WebKit, format: string): Promise<string> {
  // WebDriver knows nothing of downloads, and the page's policy lets it fetch no address.
  await webkit.evaluate(() => {
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (blob) => {
      void (blob as Blob).text().then((text) => Object.assign(window, { downloaded: text }));
      return "";
    };
  });
  await webkit.click("header button", "Share");
  await webkit.click("dialog button", format);
  const downloaded = (): Promise<string | null> => webkit.evaluate(() => Reflect.get(window, "downloaded"));
  await expect.poll(async () => (await downloaded()) !== null).toBe(true);
  return (await downloaded()) ?? "";
}

test("the example opens from disk, and can be searched", async ({ webkit }) => {
  await webkit.goto(offlineURL);
  await webkit.click("button", "Open an example");
  await expectAgentSays(webkit, "Trace VAT rounding", EXAMPLE_TEXT);
  await expectSearchFinds(webkit, "idempotencyKey");
});

test("a chosen zip is unpacked", async ({ webkit }) => {
  await choose(webkit, [exampleZip]);
  await expectAgentSays(webkit, "Trace VAT rounding", EXAMPLE_TEXT);
});

test("chosen files are read, and exported as a page that opens from disk", async ({ webkit }) => {
  await choose(webkit, filesUnder(writeSession()));
  await expectAgentSays(webkit, "Trace VAT", SESSION_TEXT);
  // An export starts at the agent that is shown.
  await expectAgentSays(webkit, "main", "The checkout needs a fix.");
  const exported = test.info().outputPath("exported.html");
  writeFileSync(exported, await downloadText(webkit, "HTML"));
  await webkit.goto(pathToFileURL(exported).href);
  await expectAgentSays(webkit, "Trace VAT", SESSION_TEXT);
  await expectAgentSays(webkit, "Audit pricing", "cat /home");
  const shown = await webkit.text();
  for (const secret of SECRETS) expect(shown).not.toContain(secret);
});

test("a file larger than a batch is indexed and searched to its end", async ({ webkit }) => {
  const log = new Log().user("Read the ledger");
  for (let part = 0; part < 100; part++) log.tool("Read", { file_path: `/${part}` }, "a line of it\n".repeat(10_000));
  await choose(webkit, filesUnder(writeLogs("ledger", log.reply("The last entry is a quince."))));
  await webkit.find(STEP, "Read the ledger");
  await expectSearchFinds(webkit, "quince");
});

test("a file that has gone is reported, and the others are still read", async ({ webkit }) => {
  const kept = new Log("kept").user("Mow the lawn").reply("The lawn is mown.");
  const gone = new Log("gone").user("Paint the fence").reply("The fence is green.");
  const folder = writeLogs("garden", kept, gone);
  // The page keeps copies of recent files.
  for (const path of filesUnder(folder)) utimesSync(path, 1e9, 1e9);
  await choose(webkit, filesUnder(folder));
  await webkit.find("nav a", "Paint the fence");
  rmSync(join(folder, gone.path));
  await webkit.click("nav a", "Paint the fence");
  await webkit.find("main", "drop it again");
  await webkit.click("nav a", "Mow the lawn");
  await webkit.find(STEP, "The lawn is mown.");
});

test("a page that the command exported opens from disk", async ({ webkit }) => {
  const exported = test.info().outputPath("exported.html");
  banyan("export", writeSession(), "-o", exported);
  await webkit.goto(pathToFileURL(exported).href);
  await expectAgentSays(webkit, "Trace VAT", SESSION_TEXT);
});

test("a link is made on the served page, and opened", async ({ webkit, servedURL }) => {
  await choose(webkit, filesUnder(writeSession()), servedURL);
  await webkit.click("header button", "Share");
  await webkit.click("dialog button", "Create link");
  await webkit.find("dialog input[aria-label=Link]");
  const link = await webkit.evaluate(() => document.querySelector<HTMLInputElement>("input[aria-label=Link]")?.value);
  expect(link).toContain(`${servedURL}s/`);
  await webkit.goto(link ?? "");
  await expectAgentSays(webkit, "Trace VAT", SESSION_TEXT);
});

test("banyan open shows what the command reads", async ({ webkit }) => {
  const args = ["open", writeSession(), "--no-browser", "--port", "0"];
  const command = spawn(resolve("../dist/banyan"), args, { env: ownHome() });
  try {
    const [said] = await once(command.stdout, "data");
    await webkit.goto(String(said).split("\n")[0] ?? "");
    await expectAgentSays(webkit, "Trace VAT", SESSION_TEXT);
    await expectSearchFinds(webkit, "Nightjar");
  } finally {
    command.kill();
  }
});
