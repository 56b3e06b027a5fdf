import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { linkServer } from "../pristine";
import { Draft } from "./draft";
import { LinkList } from "./linkList";

/** All that sharing remembers while the page is open. The page makes one, and provides it as SharingContext. */
export class Sharing {
  readonly linkList = new LinkList();
  /** It is never stored. */
  readonly uploadToken = signal("");
  private readonly drafts = new Map<string, Draft>();

  constructor() {
    if (linkServer) this.linkList.watch();
  }

  draftOf(session: string): Draft {
    const draft = this.drafts.get(session) ?? new Draft();
    this.drafts.set(session, draft);
    return draft;
  }
}

export const SharingContext = createContext<Sharing | undefined>(undefined);

export function useSharing(): Sharing {
  const sharing = useContext(SharingContext);
  if (!sharing) throw new Error("no SharingContext is provided");
  return sharing;
}
