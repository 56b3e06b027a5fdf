// The page and the link service, with a slow or foreign proxy between them, and the list of links.
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { openDialog, openSession, pressCreateLink, revokeIn, servedTest as test } from "./share";
import { openPage } from "./support";

const FOREIGN = /something other than the link service answered/i;
const SIGN_IN = { status: 200, contentType: "text/html", body: "<html>Sign in</html>" };
const FOREIGN_ANSWERS = [
  SIGN_IN,
  { status: 200, json: {} },
  { status: 201, json: { id: "1" } },
  { status: 204 },
  { status: 302, headers: { Location: "/sign-in" } },
  { status: 403, json: { error: "expired", message: "Your session has expired" } },
];

const storedTokens = (page: Page) =>
  page.evaluate(() => Object.keys(localStorage).filter((name) => name.startsWith("banyan:link:")));

/** Holds the answers to some requests, which do reach the server, until the returned function is called. */
async function holdAnswers(page: Page, pattern: string): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(pattern, async (route) => {
    const response = await route.fetch();
    await released;
    await route.fulfill({ response });
  });
  return release;
}

test("a proxy's answer makes no link and revokes none", async ({ page, server }) => {
  await openSession(page, server.url);
  const dialog = await openDialog(page);
  await pressCreateLink(dialog);
  const newLink = dialog.getByRole("status");
  for (const answer of FOREIGN_ANSWERS) {
    const status = answer.status === 302 ? "a redirect" : `status ${answer.status}`;
    await page.route("**/api/links/*", (route) => route.fulfill(answer), { times: 1 });
    await revokeIn(dialog);
    await expect(newLink.getByRole("alert")).toContainText(FOREIGN);
    await expect(newLink.getByRole("alert")).toContainText(status);

    await page.route("**/api/links?days=*", (route) => route.fulfill(answer), { times: 1 });
    await dialog.getByRole("button", { name: "Create link" }).click();
    await expect(dialog.getByText("The upload failed.")).toContainText(status);
    expect(await storedTokens(page)).toHaveLength(1);
  }
  await revokeIn(dialog);
  await expect(newLink).toHaveText("The link was revoked.");
  expect(server.stored()).toEqual([]);
  expect(await storedTokens(page)).toEqual([]);
});

test("a double click on Revoke only asks", async ({ page, server }) => {
  await openSession(page, server.url);
  const dialog = await openDialog(page);
  await pressCreateLink(dialog);
  const deletions: string[] = [];
  await page.route("**/api/links/*", (route) => {
    deletions.push(route.request().url());
  });
  await dialog.getByRole("button", { name: "Revoke" }).dblclick({ delay: 50 });
  await expect(dialog.getByRole("button", { name: "Revoke", exact: true })).toBeVisible();
  expect(deletions).toEqual([]);
});

test("a sign-in page in place of a link's data is named as such", async ({ page, server }) => {
  await openSession(page, server.url);
  const link = await pressCreateLink(await openDialog(page));
  await page.route("**/api/links/*", (route) => route.fulfill(SIGN_IN));
  await page.goto(link);
  await expect(page.getByRole("alert")).toContainText(FOREIGN);
});

test("the dialog says that it waits for the server, and can ask again", async ({ page, server }) => {
  await openSession(page, server.url);
  await page.route("**/api/info", (route) => route.fulfill(SIGN_IN), { times: 1 });
  const dialog = await openDialog(page);
  await expect(dialog.getByRole("status")).toContainText(FOREIGN);
  const release = await holdAnswers(page, "**/api/info");
  await dialog.getByRole("button", { name: "Try again" }).click();
  await expect(dialog.getByRole("status")).toContainText("Waiting for the server");
  release();
  await expect(dialog.getByRole("button", { name: "Create link" })).toBeEnabled();
});

for (const how of ["Cancel", "Close"]) {
  test(`an upload that is stored when ${how} is pressed is deleted`, async ({ page, server }) => {
    await openSession(page, server.url);
    const dialog = await openDialog(page);
    const release = await holdAnswers(page, "**/api/links?days=*");
    await dialog.getByRole("button", { name: "Create link" }).click();
    await expect.poll(() => server.stored()).toEqual([expect.stringMatching(/^\w{40}$/)]);
    await dialog.getByRole("button", { name: how }).click();
    await expect(page.getByText("Uploading")).toBeHidden();
    release();
    await expect.poll(() => server.stored()).toEqual([]);
    await expect.poll(() => storedTokens(page)).toEqual([]);
  });
}

test("a cancelled upload that cannot be deleted is listed", async ({ page, server }) => {
  await openSession(page, server.url);
  const dialog = await openDialog(page);
  const release = await holdAnswers(page, "**/api/links?days=*");
  await page.route("**/api/links/*", (route) => route.abort(), { times: 1 });
  await dialog.getByRole("button", { name: "Create link" }).click();
  await expect.poll(() => server.stored()).toHaveLength(1);
  await dialog.getByRole("button", { name: "Cancel" }).click();
  const deletionFailed = page.waitForEvent("requestfailed");
  release();
  await deletionFailed;
  await dialog.getByRole("button", { name: "Your links 1" }).click();
  await revokeIn(dialog.getByRole("listitem"));
  await expect.poll(() => server.stored()).toEqual([]);
});

test("Your links gives redacted titles and dates, old items too, and asks before revoking", async ({
  page,
  server,
}) => {
  const old = await (await fetch(`${server.url}/api/links`, { method: "POST", body: "sealed" })).json();
  await openSession(page, server.url);
  await pressCreateLink(await openDialog(page));
  // The first release stored the service's receipt and no more.
  await page.evaluate((receipt) => {
    localStorage.setItem(`banyan:link:${receipt.id}`, JSON.stringify(receipt));
    localStorage.setItem("banyan:link:damaged", "{");
  }, old);
  await openPage(page, server.url);
  await page.getByRole("button", { name: "Your links" }).click();
  const rows = page.getByRole("dialog").getByRole("listitem");
  await expect(rows).toHaveText([/^Review the checkout for \[email-1\]Made .*\d.* expires /, /^Untitled linkExpires /]);

  await rows.last().getByRole("button", { name: "Revoke" }).click();
  expect((await new AxeBuilder({ page }).include("dialog").analyze()).violations).toEqual([]);
  await page.getByRole("button", { name: "Keep it" }).click();
  expect(server.stored()).toHaveLength(2);
  await revokeIn(rows.last());
  await expect(rows).toHaveCount(1);
  expect(server.stored()).not.toContain(old.id);
});
