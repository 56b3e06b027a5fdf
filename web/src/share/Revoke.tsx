import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { sentence } from "./sentence";
import type { Receipt } from "./service";
import { useSharing } from "./sharing";
import { useJob } from "./useJob";

/** A button that revokes a link after asking. The question and a failure each take a line of the row that it is in. */
export function Revoke({ receipt }: { receipt: Receipt }) {
  const { linkList } = useSharing();
  const [asking, setAsking] = useState(false);
  const job = useJob();
  const button = useRef<HTMLButtonElement>(null);
  const question = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    question.current?.scrollIntoView({ block: "nearest" });
  }, [asking]);

  const keep = () => {
    setAsking(false);
    button.current?.focus();
  };
  const revoke = () => {
    keep();
    job.run("Revoking", () => linkList.revoke(receipt));
  };
  return (
    <>
      <button type="button" class="button" ref={button} aria-expanded={asking} onClick={() => setAsking(true)}>
        {job.doing ? "Revoking…" : "Revoke"}
      </button>
      {asking && (
        <div class="share-line share-wrap share-question" ref={question}>
          <span class="spacer">Nobody will be able to open this link again.</span>
          <button type="button" class="button primary" onClick={revoke}>
            Revoke for good
          </button>
          {/* Last, since the dialog's foot grows upwards: the second half of a double click on Revoke lands here. */}
          <button type="button" class="button" onClick={keep}>
            Keep it
          </button>
        </div>
      )}
      {job.error !== undefined && (
        <p class="share-error" role="alert">
          The link was not revoked. {sentence(job.error)}
        </p>
      )}
    </>
  );
}
