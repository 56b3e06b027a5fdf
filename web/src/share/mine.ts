// The links made in this browser: ids and delete tokens, never a key or a title. Only the served page has any.
import { signal } from "@preact/signals";
import { served } from "../pristine";
import { type Receipt, remove } from "./service";

// One item for each link, so that two tabs cannot overwrite each other's.
const PREFIX = "banyan:link:";

function stored(): Receipt[] {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    const receipts = names.map((name): Receipt => JSON.parse(localStorage.getItem(name) ?? ""));
    const [live = [], dead = []] = [true, false].map((alive) =>
      receipts.filter(({ expires }) => Date.parse(expires) > Date.now() === alive),
    );
    for (const { id } of dead) localStorage.removeItem(PREFIX + id);
    return live.sort((a, b) => b.expires.localeCompare(a.expires));
  } catch {
    return [];
  }
}

export const myLinks = signal(served ? stored() : []);
if (served) addEventListener("storage", () => (myLinks.value = stored()));

/** Reports whether the link will still be listed after this visit: a browser may refuse storage. */
export function remember({ id, delete_token, expires }: Receipt): boolean {
  const receipt = { id, delete_token, expires };
  myLinks.value = [receipt, ...myLinks.value];
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(receipt));
    return true;
  } catch {
    return false;
  }
}

export async function revoke(receipt: Receipt): Promise<void> {
  await remove(receipt);
  myLinks.value = myLinks.value.filter(({ id }) => id !== receipt.id);
  if (stored().length > 0) localStorage.removeItem(PREFIX + receipt.id);
}
