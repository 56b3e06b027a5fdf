import { Check, Copy } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatDateTime } from "../format";
import type { MadeLink } from "./draft";
import { Revoke } from "./Revoke";
import { useSharing } from "./sharing";

interface Props {
  made: MadeLink;
  /** False for a link that was made before the dialog was opened again. */
  justMade: boolean;
  stale: boolean;
  loopback: boolean;
}

/** The last link of this session, to copy or to revoke. */
export function NewLink({ made, justMade, stale, loopback }: Props) {
  const { linkList } = useSharing();
  const [copied, setCopied] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!justMade) return;
    field.current?.focus();
    box.current?.scrollIntoView({ block: "nearest" });
  }, []);

  const expires = Date.parse(made.receipt.expires);
  if (!linkList.has(made.receipt.id)) {
    return (
      <p class="share-made" role="status">
        {expires > Date.now() ? "The link was revoked." : "The link has expired."}
      </p>
    );
  }
  // Where the browser refuses, the link is left selected for the user to copy.
  const copy = () =>
    navigator.clipboard.writeText(made.url).then(
      () => setCopied(true),
      () => field.current?.focus(),
    );
  return (
    <div class="share-made" role="status" ref={box}>
      <div class="share-line share-wrap">
        <input
          class="field spacer"
          aria-label="Link"
          readOnly
          ref={field}
          value={made.url}
          onFocus={(event) => event.currentTarget.select()}
        />
        {isSecureContext && (
          <button type="button" class="button" onClick={copy}>
            {copied ? <Check /> : <Copy />}
            {copied ? "Copied" : "Copy"}
          </button>
        )}
        <Revoke receipt={made.receipt} />
      </div>
      <p class="share-note">
        {loopback && <strong>Works on this computer only. </strong>}
        {stale && <strong>It was made before your last change. </strong>}
        Anyone with the whole link can read it until {formatDateTime(expires)}. Copy it before you leave this page or
        make another: its key is kept nowhere else.
        {!linkList.isStored(made.receipt.id) &&
          " This browser refuses storage, so it can be revoked only until you leave the page."}
      </p>
    </div>
  );
}
