import { keyWasSent } from "./address";

/** A sentence for the banner of a link that came with "%23" in place of "#". */
export function KeySentWarning() {
  if (!keyWasSent()) return null;
  return (
    <strong class="received-warning" role="alert">
      This link came with %23 in place of #, so its key has reached the server, whose operator could now read it. Tell
      its sender, who can revoke it.
    </strong>
  );
}
