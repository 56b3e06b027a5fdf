import { createCipheriv, randomBytes } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { type BrowserContext, expect, type Page, test } from "@playwright/test";
import { download, openDialog, openSession, pressCreateLink, revokeIn, SECRETS, startWorker, treeRows } from "./share";
import { openPage } from "./support";

const UPLOAD_TOKEN = "the-operators-token";
let state: string;
let worker: Awaited<ReturnType<typeof startWorker>>;

test.beforeAll(async () => {
  state = mkdtempSync(join(tmpdir(), "banyan-links-"));
  worker = await startWorker(state, UPLOAD_TOKEN);
});
test.afterAll(() => {
  worker?.stop();
  rmSync(state, { recursive: true, force: true, maxRetries: 3 });
});

/** Collects every request of a profile, whole. The fragment is dropped, as the browser does before it sends. */
function watchRequests(context: BrowserContext): Promise<string>[] {
  const requests: Promise<string>[] = [];
  context.on("request", (request) => {
    const [url = ""] = request.url().split("#");
    if (/^(blob|data):/.test(url)) return;
    const body = request.postDataBuffer()?.toString("latin1") ?? "";
    requests.push(request.allHeaders().then((headers) => `${url} ${JSON.stringify(headers)} ${body}`));
  });
  return requests;
}

async function browserStorage(page: Page): Promise<string> {
  const tab = await page.evaluate(() => JSON.stringify([sessionStorage, history.state]));
  return tab + JSON.stringify(await page.context().storageState({ indexedDB: true }));
}

const serverStorage = () =>
  readdirSync(state, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));

async function createLink(page: Page): Promise<string> {
  const dialog = await openDialog(page);
  await dialog.getByLabel("Upload token").fill(UPLOAD_TOKEN);
  return pressCreateLink(dialog);
}

test("one profile shares a sub-tree, a fresh one opens it, and it is revoked", async ({ page, context, browser }) => {
  test.slow();
  const sent = watchRequests(context);
  await openSession(page, worker.url);
  await treeRows(page).getByText("Audit pricing").click();
  await page.getByRole("button", { name: /cat \/home/ }).click();
  await expect(page).toHaveURL(/e=\w{16}/);
  const link = await createLink(page);
  expect(link).toMatch(/\/s\/\w{40}#k=[\w-]{43}&s=audit-first&e=\w{16}$/);
  await expect(page.getByText("Works on this computer only.")).toBeVisible();
  expect((await new AxeBuilder({ page }).include("dialog").analyze()).violations).toEqual([]);

  const fresh = await browser.newContext();
  const fetched = watchRequests(fresh);
  const recipient = await fresh.newPage();
  await recipient.goto(link);
  await expect(recipient.getByRole("heading", { name: "Audit pricing" })).toBeVisible();
  await expect(treeRows(recipient)).toHaveCount(2);
  await expect(recipient.getByText("DB_PASSWORD=[secret-1]").last()).toBeInViewport();
  await expect(recipient.locator("#app")).not.toContainText("checkout");

  const phone = await fresh.newPage();
  await phone.setViewportSize({ width: 390, height: 800 });
  await phone.goto(link);
  await expect(phone.getByText("DB_PASSWORD=[secret-").last()).toBeInViewport();
  await phone.close();

  // The key survives navigation and a reload.
  await treeRows(recipient).getByText("Trace VAT").click();
  await expect(recipient).toHaveURL(/k=[\w-]{43}.*a=trace-first/);
  await recipient.reload();
  await expect(recipient.getByText("</script><script>window.ran = true</script>").first()).toBeVisible();
  expect(await recipient.evaluate(() => "ran" in window)).toBe(false);
  const copy = await download(recipient.getByRole("button", { name: "Save an offline copy" }).first());

  const key = new URLSearchParams(new URL(link).hash.slice(1)).get("k") ?? "";
  const requests = await Promise.all([...sent, ...fetched]);
  expect(requests.filter((request) => !request.startsWith(worker.url))).toEqual([]);
  const stored = serverStorage();
  const uploaded = await (await fetch(link.replace("/s/", "/api/links/"))).arrayBuffer();
  expect(stored).toContain(Buffer.from(uploaded).toString("latin1"));
  // The sender's list of links holds the redacted title, once.
  const kept = [(await browserStorage(page)).replace("Audit pricing", ""), await browserStorage(recipient)];
  const hidden = [
    key,
    Buffer.from(key, "base64url").toString("latin1"),
    "Audit",
    "audit-first",
    "added twice",
    "banyan_bundle",
    ...SECRETS,
  ];
  for (const place of [...requests, ...stored, ...kept, copy.text.includes(key) ? key : ""]) {
    expect(hidden.filter((text) => place.includes(text))).toEqual([]);
  }
  expect(kept.join()).not.toContain(UPLOAD_TOKEN);

  // The list of links outlives the visit, and needs no session.
  await openPage(page, worker.url);
  await page.getByRole("button", { name: "Your links" }).click();
  await revokeIn(page.getByRole("dialog"));
  await expect(page.getByText("No link made in this browser is still open.")).toBeVisible();
  await recipient.reload();
  await expect(recipient.getByRole("alert")).toContainText("This link was revoked");

  await recipient.goto(pathToFileURL(copy.path).href);
  await expect(treeRows(recipient)).toHaveCount(2);
});

test("a failed upload says why, and can be tried again", async ({ page }) => {
  await openSession(page, worker.url);
  const dialog = await openDialog(page);
  const create = dialog.getByRole("button", { name: "Create link" });
  await dialog.getByLabel("Upload token").fill("a guess");
  await create.click();
  await expect(dialog.getByRole("alert")).toHaveText(
    "The upload failed. That is not this server's upload token. " +
      "Ask the server’s operator for the one that they set as BANYAN_UPLOAD_TOKEN.",
  );

  await dialog.getByLabel("Upload token").fill(UPLOAD_TOKEN);
  await page.route("**/api/links?*", (route) => route.abort(), { times: 1 });
  await create.click();
  await expect(dialog.getByRole("alert")).toContainText("The upload failed. The server did not answer");

  await dialog.getByLabel("Expiry").selectOption("1");
  await create.click();
  const id = /\/s\/(\w{8})/.exec(await dialog.getByRole("textbox", { name: "Link" }).inputValue())?.[1] ?? "";
  expect(Number.parseInt(id, 16) - Date.now() / 1000).toBeCloseTo(24 * 3600, -3);
  await revokeIn(dialog);
  await expect(dialog.getByText("The link was revoked.")).toBeVisible();
});

async function store(sealed: Uint8Array<ArrayBuffer>): Promise<string> {
  const headers = { Authorization: `Bearer ${UPLOAD_TOKEN}` };
  const answer = await fetch(`${worker.url}/api/links`, { method: "POST", body: sealed, headers });
  return `${worker.url}/s/${(await answer.json()).id}`;
}

/** Makes a link from gzip, as docs/links.md says that any program may. */
async function linkTo(gzip: Buffer): Promise<string> {
  const key = randomBytes(32);
  const nonce = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", key, nonce);
  const sealed = Buffer.concat([Buffer.of(1), nonce, cipher.update(gzip), cipher.final(), cipher.getAuthTag()]);
  return `${await store(sealed)}#k=${key.toString("base64url")}`;
}

test("each reason why a link does not open has its own message", async ({ page }) => {
  test.slow();
  await openSession(page, worker.url);
  const link = await createLink(page);
  const [address = "", fragment] = link.split("#");
  const sealed = new Uint8Array(await (await fetch(address.replace("/s/", "/api/links/"))).arrayBuffer());
  const bomb = gzipSync('{"banyan_bundle":1,"session":"s"}');
  bomb.writeUInt32LE(600e6, bomb.length - 4);

  for (const [url, heading] of [
    [`${worker.url}/s/${"1".repeat(40)}#${fragment}`, "This link has expired"],
    [`${address.slice(0, -1)}#${fragment}`, "This link was revoked, or never existed"],
    [`${await store(sealed.map((byte, i) => (i === 99 ? ~byte : byte)))}#${fragment}`, "The shared data was changed"],
    [`${await store(sealed.slice(0, 200))}#${fragment}`, "The download is incomplete"],
    [await linkTo(gzipSync('{"banyan_bundle":2,"session":"s"}')), "This needs a newer Banyan"],
    [await linkTo(bomb), "This is too large to open"],
    [await linkTo(gzipSync("<script>window.ran = true</script>")), "There is no session in this"],
    [await linkTo(gzipSync('{"banyan_bundle":1,"session":"s"}')), "There is no session in this"],
    [address, "This link has no key"],
    [`${address}#k=${"A".repeat(20)}`, "This link’s key is incomplete"],
    [`${address}#k=${"A".repeat(43)}`, "This link has the wrong key"],
  ] as const) {
    await page.goto(url);
    await expect(page.getByRole("alert").getByRole("heading")).toHaveText(heading);
  }
  // Only the fragment differs, so the browser does not load the page again by itself.
  await page.goto(link);
  await expect(treeRows(page)).toHaveCount(3);
});

test("a link opens with a trailing slash, and with %23 for #, which it warns of", async ({ page }) => {
  await openSession(page, worker.url);
  const link = await createLink(page);
  const [address, fragment = ""] = link.split("#");
  const warning = page.getByText("its key has reached the server");

  await page.goto(`${address}/#${fragment}`);
  await expect(treeRows(page)).toHaveCount(3);
  await expect(warning).toBeHidden();
  for (const rewritten of [`${address}%23${fragment}`, `${address}/%23${encodeURIComponent(fragment)}`]) {
    await page.goto(rewritten, { waitUntil: "commit" });
    await expect(page).toHaveURL(`${address}${rewritten.includes("/%23") ? "/" : ""}?key-sent#${fragment}`);
    await expect(treeRows(page)).toHaveCount(3);
    await expect(warning).toBeVisible();
  }
});

test("the served page saves the offline one", async ({ page }) => {
  await openSession(page, worker.url);
  const { text } = await download(page.getByRole("button", { name: "Save an offline copy" }));
  expect(text === readFileSync("../dist/banyan.html", "utf8")).toBe(true);
});
