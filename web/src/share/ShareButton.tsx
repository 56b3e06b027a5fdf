import { Share2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { SessionProps } from "../places";
import { offlinePage, served } from "../pristine";
import * as route from "../route";
import { Dialog } from "../widgets/Dialog";
import { MyLinks } from "./MyLinks";
import { myLinks } from "./mine";
import { ShareDialog } from "./ShareDialog";
import { save } from "./save";
import "./share.css";

/** The header's button. The dialog starts from the selected agent. */
export function ShareButton({ session }: SessionProps) {
  const [agent, setAgent] = useState<string>();
  const selected = () => (route.agent.peek() === session ? "" : route.agent.peek());
  return (
    <>
      <button type="button" class="button" onClick={() => setAgent(selected())}>
        <Share2 />
        Share
      </button>
      {agent !== undefined && <ShareDialog session={session} agent={agent} onClose={() => setAgent(undefined)} />}
    </>
  );
}

/** What the served page offers with or without a session. */
export function ServedActions() {
  const [listing, setListing] = useState(false);
  if (!served) return null;
  return (
    <div class="served-actions">
      <button type="button" class="link-button" onClick={() => save(offlinePage(), "banyan.html")}>
        Save an offline copy of Banyan
      </button>
      {myLinks.value.length > 0 && (
        <button type="button" class="link-button" onClick={() => setListing(true)}>
          Your links
        </button>
      )}
      {listing && (
        <Dialog title="Your links" onClose={() => setListing(false)}>
          <MyLinks />
        </Dialog>
      )}
    </div>
  );
}
