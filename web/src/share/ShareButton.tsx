import { Share2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { offlinePage, served } from "../pristine";
import { useRun } from "../run/view";
import { Dialog } from "../widgets/Dialog";
import { MyLinks } from "./MyLinks";
import { ShareDialog } from "./ShareDialog";
import { save } from "./save";
import { useSharing } from "./sharing";
import "./share.css";

/** The header's button. The dialog starts from the selected agent. */
export function ShareButton() {
  const run = useRun();
  const { session } = run;
  const draft = useSharing().draftOf(session);
  const [isOpen, setOpen] = useState(false);
  const open = () => {
    const selected = run.route.agent.peek();
    draft.open(selected === session ? "" : selected);
    setOpen(true);
  };
  return (
    <>
      <button type="button" class="button" onClick={open}>
        <Share2 />
        Share
      </button>
      {isOpen && <ShareDialog session={session} draft={draft} onClose={() => setOpen(false)} />}
    </>
  );
}

/** What the served page offers with or without a session. */
export function ServedActions() {
  const { linkList } = useSharing();
  const [listing, setListing] = useState(false);
  if (!served) return null;
  return (
    <div class="served-actions">
      <button type="button" class="link-button" onClick={() => save(offlinePage(), "banyan.html")}>
        Save an offline copy of Banyan
      </button>
      {linkList.links.value.length > 0 && (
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
