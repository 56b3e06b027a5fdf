import { ExternalLink, TriangleAlert } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatCount, formatSpend, plural } from "../format";
import { linkServer } from "../pristine";
import { Dialog } from "../widgets/Dialog";
import { Choices } from "./Choices";
import type { Draft } from "./draft";
import { Landing } from "./Landing";
import { MyLinks } from "./MyLinks";
import { Preview } from "./Preview";
import { Replacements } from "./Replacements";
import { Send } from "./Send";
import { addressOf } from "./save";
import { sentence } from "./sentence";
import { useSharing } from "./sharing";
import type { Job } from "./useJob";
import { type Sender, useSender } from "./useSender";

const REDACTED =
  "Patterns cannot find every secret, and source code is shared as it is. Read the preview before you send it.";
const NOT_REDACTED = "Secrets, e-mail addresses and your login name are not being replaced.";

interface Props {
  session: string;
  draft: Draft;
  onClose(): void;
}

/** Choose, redact, preview, and then download or upload. */
export function ShareDialog({ session, draft, onClose }: Props) {
  const sender = useSender(session, draft);
  const review = sender.reviewed?.review;
  return (
    <Dialog title="Share" class="share" onClose={onClose}>
      <div class="share-main">
        <Choices session={session} draft={draft} review={review} />
        <ReviewPanes draft={draft} sender={sender} />
      </div>
      <div class="share-foot">
        <p class="share-warning">
          <TriangleAlert />
          {draft.choice.value.options.no_redact ? NOT_REDACTED : REDACTED}
          {review?.caution && ` ${review.caution}`}
        </p>
        {review?.steps === 0 && sender.checking.error === undefined && (
          <p class="share-error" role="alert">
            These choices leave out every step, so there is nothing to share.
          </p>
        )}
        <Progress job={sender.checking} />
        {sender.checking.doing === "" && sender.checking.error === undefined && (
          <Progress job={sender.sending} isSending />
        )}
        {linkServer && <Landing selection={review?.selection} />}
        <Send draft={draft} sender={sender} />
      </div>
    </Dialog>
  );
}

function openAsRecipient(sender: Sender): void {
  // A tab may be opened only during the click.
  const tab = window.open();
  const shown = sender.send("html", ({ blob, fragment }) => {
    if (!tab) throw new Error("the browser did not open a new tab: download the HTML to see the same");
    tab.opener = null;
    tab.location.href = `${addressOf(blob)}#${fragment}`;
  });
  shown.catch(() => tab?.close());
}

type Pane = "replacements" | "preview" | "links";

function ReviewPanes({ draft, sender }: { draft: Draft; sender: Sender }) {
  const { linkList } = useSharing();
  const [pane, setPane] = useState<Pane>("replacements");
  const [find, setFind] = useState("");
  const { reviewed } = sender;
  const review = reviewed?.review;
  const { keep, drop } = draft.choice.value.options;
  const tab = (id: Pane, label: string, count?: number) => (
    <button type="button" aria-pressed={pane === id} onClick={() => setPane(id)}>
      {label} {count ? formatCount(count) : ""}
    </button>
  );
  const showStepsWith = (text: string) => {
    setFind(text);
    setPane("preview");
  };
  return (
    <section class="share-review" aria-label="Review">
      <div class="share-summary">
        <h3 class="clip">{review?.title || "\u00a0"}</h3>
        {review && (
          <span class="dim">
            {plural(review.agents, "agent")} · {plural(review.steps, "step")} · {formatSpend(review.spend)}
            {review.spend.custom && " at custom prices, which the recipient will see"}
          </span>
        )}
      </div>
      <div class="share-line share-tabs">
        <div class="segmented">
          {tab("replacements", "Replacements", review?.replacements.length)}
          {tab("preview", "Preview")}
          {linkServer && tab("links", "Your links", linkList.links.value.length)}
        </div>
        <button type="button" class="button" disabled={!sender.canSend} onClick={() => openAsRecipient(sender)}>
          <ExternalLink />
          Open as the recipient
        </button>
      </div>
      {pane === "links" && <MyLinks />}
      {pane === "replacements" && review && (
        <Replacements
          list={review.replacements}
          keep={keep}
          onToggle={(text) => draft.toggleKeep(text)}
          onFind={showStepsWith}
        />
      )}
      {pane === "preview" && reviewed && (
        <Preview
          key={reviewed.choice.agent}
          selection={reviewed.review.selection}
          find={find}
          drop={drop}
          onFind={setFind}
          onToggle={(step) => draft.toggleDrop(step)}
        />
      )}
    </section>
  );
}

function Progress({ job, isSending }: { job: Job; isSending?: boolean }) {
  const alert = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    // A failed review is left where it is, since the user is still typing in a field above it.
    if (isSending) alert.current?.scrollIntoView({ block: "nearest" });
  }, [job.error]);
  if (job.error !== undefined) {
    return (
      <p class="share-error" role="alert" ref={alert}>
        {sentence(job.error)}
      </p>
    );
  }
  if (!job.doing) return null;
  return (
    <div class="share-line share-progress">
      <span>{job.doing}…</span>
      <progress key={job.doing} aria-label={job.doing} value={job.done} />
      {isSending && (
        <button type="button" class="link-button" onClick={job.cancel}>
          Cancel
        </button>
      )}
    </div>
  );
}
