import { ExternalLink, TriangleAlert } from "lucide-preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { engine } from "../engine/engine";
import { formatCount, formatSpend, plural } from "../format";
import { served } from "../pristine";
import { Dialog } from "../widgets/Dialog";
import { Choices } from "./Choices";
import { MyLinks } from "./MyLinks";
import type { Options, Review } from "./messages";
import { myLinks } from "./mine";
import { Preview } from "./Preview";
import { Replacements } from "./Replacements";
import { Send, write } from "./Send";
import { addressOf } from "./save";
import { sentence } from "./sentence";
import { type Job, useJob } from "./useJob";

const DEFAULTS: Options = {
  images: false,
  thinking: false,
  system: false,
  context: false,
  inherited: false,
  raw: false,
  no_tools: false,
  agents_only: false,
  max_depth: null,
  since: "",
  until: "",
  drop: [],
  terms: [],
  keep: [],
  no_redact: false,
};

type Pane = "replacements" | "preview" | "links";

interface Props {
  session: string;
  /** The agent whose sub-tree is chosen at first, or "" for the whole session. */
  agent: string;
  onClose(): void;
}

/** Choose, redact, preview, and then download or upload. */
export function ShareDialog({ session, agent: first, onClose }: Props) {
  const [choice, setChoice] = useState({ agent: first, options: DEFAULTS });
  const [reviewed, setReviewed] = useState<{ choice: typeof choice; review: Review }>();
  const [pane, setPane] = useState<Pane>("replacements");
  const [find, setFind] = useState("");
  const checking = useJob();
  const sending = useJob();
  useLayoutEffect(() => {
    sending.cancel();
    checking.run("Looking for secrets", async (control) => {
      setReviewed({ choice, review: await engine.ask("shareReview", { session, ...choice }, control) });
    });
  }, [session, choice]);
  useEffect(() => () => void engine.ask("shareEnd", {}).catch(() => {}), []);

  const review = reviewed?.review;
  const selection = reviewed?.choice === choice ? review?.selection : undefined;
  const change = (options: Partial<Options>) =>
    setChoice((now) => ({ ...now, options: { ...now.options, ...options } }));
  const tab = (id: Pane, label: string, count?: number) => (
    <button type="button" aria-pressed={pane === id} onClick={() => setPane(id)}>
      {label} {count ? formatCount(count) : ""}
    </button>
  );
  const previewInTab = () => {
    // A tab may be opened only during the click.
    const opened = open();
    sending.run("Writing", async (control) => {
      try {
        if (!opened) throw new Error("the browser did not open a new tab: download the HTML to see the same");
        opened.opener = null;
        opened.location.href = addressOf((await write(selection ?? 0, "html", control)).blob);
      } catch (cause) {
        opened?.close();
        throw cause;
      }
    });
  };

  return (
    <Dialog title="Share" class="share" onClose={onClose}>
      <div class="share-main">
        <Choices
          {...{ session, review, ...choice }}
          onAgent={(agent) => setChoice({ ...choice, agent })}
          onChange={change}
        />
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
              {served && tab("links", "Your links", myLinks.value.length)}
            </div>
            <button
              type="button"
              class="button"
              disabled={selection === undefined || sending.doing !== ""}
              onClick={previewInTab}
            >
              <ExternalLink />
              Open as the recipient
            </button>
          </div>
          {pane === "links" && <MyLinks />}
          {pane === "replacements" && review && (
            <Replacements
              list={review.replacements}
              keep={choice.options.keep}
              onKeep={(keep) => change({ keep })}
              onFind={(text) => {
                setFind(text);
                setPane("preview");
              }}
            />
          )}
          {pane === "preview" && review && (
            <Preview
              key={reviewed.choice.agent}
              selection={review.selection}
              find={find}
              drop={choice.options.drop}
              onFind={setFind}
              onDrop={(drop) => change({ drop })}
            />
          )}
        </section>
      </div>
      <div class="share-foot">
        <p class="share-warning">
          <TriangleAlert />
          {choice.options.no_redact
            ? "Secrets, e-mail addresses and your login name are not being replaced."
            : "Patterns cannot find every secret, and source code is shared as it is. Read the preview before you send it."}
          {review?.caution && ` ${review.caution}`}
        </p>
        <Progress job={checking} />
        <Progress job={sending} cancellable />
        <Send selection={selection} job={sending} />
      </div>
    </Dialog>
  );
}

function Progress({ job, cancellable }: { job: Job; cancellable?: boolean }) {
  if (job.error !== undefined) {
    return (
      <p class="share-error" role="alert">
        {sentence(job.error)}
      </p>
    );
  }
  if (!job.doing) return null;
  return (
    <div class="share-line share-progress">
      <span>{job.doing}…</span>
      <progress key={job.doing} aria-label={job.doing} value={job.done} />
      {cancellable && (
        <button type="button" class="link-button" onClick={job.cancel}>
          Cancel
        </button>
      )}
    </div>
  );
}
