import { Link2Off, Lock } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { formatDateTime } from "../format";
import { KeySentWarning } from "./KeySentWarning";
import { received, saveOfflineCopy } from "./opening";
import { sentence } from "./sentence";
import { Refused } from "./service";
import "./received.css";

const ASK_AGAIN = "Ask its sender for a new one.";

/** By the codes of core/links and core/seal: a heading, and advice to give in place of their message. */
const FAILURES: Record<string, [heading: string, advice?: string]> = {
  expired: ["This link has expired", `Links last 30 days at most. ${ASK_AGAIN}`],
  not_found: ["This link was revoked, or never existed", `Check that you copied all of it. ${ASK_AGAIN}`],
  missing_key: [
    "This link has no key",
    "The key is the part after #, which some apps cut off. Copy the whole link again.",
  ],
  malformed_key: ["This link’s key is incomplete", "It was cut off or mistyped. Copy the whole link again."],
  wrong_key: [
    "This link has the wrong key",
    "The key after # belongs to another link, or was changed. Copy the whole link again.",
  ],
  changed: ["The shared data was changed", `It is not what its sender encrypted, so none of it is shown. ${ASK_AGAIN}`],
  cut_off: ["The download is incomplete", "Reload the page to try again."],
  newer_version: [
    "This needs a newer Banyan",
    "It was shared in a newer format than this server’s page reads. Its operator must update it.",
  ],
  inflates_too_far: ["This is too large to open"],
  damaged: ["There is no session in this"],
  foreign_answer: ["Something else answered for the server"],
  unreachable: ["The server cannot be reached"],
};

/** Stands in for the empty page while a link or an exported session opens, or if it cannot. */
export function ReceivedScreen({ children }: { children: ComponentChildren }) {
  const now = received.value;
  if (now?.state === "opening") {
    return (
      <main class="received" aria-busy="true">
        <h1>{now.doing}…</h1>
        <progress aria-label={now.doing} />
      </main>
    );
  }
  if (now?.state !== "failed") return <>{children}</>;
  const dismiss = () => {
    received.value = undefined;
  };
  const code = now.cause instanceof Refused ? now.cause.code : "";
  const [heading, advice] = FAILURES[code] ?? ["The shared session cannot be opened"];
  return (
    <main class="received">
      <Link2Off />
      <div role="alert">
        <h1>{heading}</h1>
        <p>{advice ?? sentence(now.cause)}</p>
      </div>
      <button type="button" class="link-button" onClick={dismiss}>
        Open your own transcripts
      </button>
    </main>
  );
}

/** Says where a shared session came from. It is shown with that session alone. */
export function ReceivedBanner() {
  const now = received.value;
  if (now?.state !== "link" && now?.state !== "export") return null;
  return (
    <aside class="banner received-banner" aria-label="About this copy">
      <Lock />
      <span class="spacer">
        A shared copy: its sender may have replaced or left out parts.
        {now.state === "link" && ` The link expires ${formatDateTime(now.expires)}.`}
        <KeySentWarning />
      </span>
      {now.state === "link" && (
        <button type="button" class="link-button" onClick={() => saveOfflineCopy(now.sealed)}>
          Save an offline copy
        </button>
      )}
    </aside>
  );
}
