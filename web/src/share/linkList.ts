// The links made in this browser, in its local storage: what it takes to know and to revoke each, and never a key.
import { signal } from "@preact/signals";
import { linkServer } from "../pristine";
import { isReceipt, type Receipt, remove } from "./service";

export interface ListedLink extends Receipt {
  /** As the recipient sees it, so redacted. Links of the first release have neither of these. */
  title?: string;
  created?: string;
  /** Set under `banyan open`, which may be started with another link service each time. */
  server?: string;
}

// One item for each link, so that two tabs cannot overwrite each other's.
const PREFIX = "banyan:link:";

const isLive = (link: ListedLink) => Date.parse(link.expires) > Date.now();

function newestFirst(a: ListedLink, b: ListedLink): number {
  return (b.created ?? "").localeCompare(a.created ?? "") || b.expires.localeCompare(a.expires);
}

/** Returns the fallback if the browser refuses storage, or an item is damaged. */
function attempt<T>(work: () => T, fallback: T): T {
  try {
    return work();
  } catch {
    return fallback;
  }
}

function readItem(name: string): ListedLink[] {
  const link = JSON.parse(localStorage.getItem(name) ?? "");
  return isReceipt(link) ? [link] : [];
}

function readAll(): ListedLink[] {
  const names = attempt(() => Object.keys(localStorage), []).filter((name) => name.startsWith(PREFIX));
  return names.flatMap((name) => attempt(() => readItem(name), []));
}

function writeItem(link: ListedLink): boolean {
  localStorage.setItem(PREFIX + link.id, JSON.stringify(link));
  return true;
}

const removeItem = (id: string) => attempt(() => localStorage.removeItem(PREFIX + id), undefined);

export class LinkList {
  readonly links = signal<ListedLink[]>([]);
  /** The links that the browser refused to store, which are listed until the page is left. */
  private readonly unstored = new Map<string, ListedLink>();

  /** Reads the stored links, and follows what other tabs do to them. */
  watch(): void {
    this.refresh();
    addEventListener("storage", () => this.refresh());
  }

  has(id: string): boolean {
    return this.links.value.some((link) => link.id === id);
  }

  isStored(id: string): boolean {
    return !this.unstored.has(id);
  }

  add(link: ListedLink): void {
    const stored = attempt(() => writeItem(link), false);
    if (!stored) this.unstored.set(link.id, link);
    this.refresh();
  }

  /** The link stays listed, with its token, unless the service says that it is gone. */
  async revoke(receipt: Receipt): Promise<void> {
    await remove(receipt);
    this.unstored.delete(receipt.id);
    removeItem(receipt.id);
    this.refresh();
  }

  private refresh(): void {
    const all = [...readAll(), ...this.unstored.values()];
    for (const link of all) {
      if (!isLive(link)) removeItem(link.id);
    }
    this.links.value = all
      .filter((link) => isLive(link) && (link.server ?? location.origin) === linkServer)
      .sort(newestFirst);
  }
}
