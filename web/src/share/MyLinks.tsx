import { formatDateTime } from "../format";
import { myLinks, revoke } from "./mine";
import { sentence } from "./sentence";
import { useJob } from "./useJob";

/** The links made in this browser, to revoke. */
export function MyLinks() {
  const job = useJob();
  if (myLinks.value.length === 0) return <p class="empty">No link made in this browser is still open.</p>;
  return (
    <div class="share-scroll">
      <p class="dim share-note">
        This browser keeps only what it takes to revoke a link. It keeps no key, so it cannot show a link again.
      </p>
      {job.error !== undefined && (
        <p class="fail share-note" role="alert">
          The link was not revoked. {sentence(job.error)}
        </p>
      )}
      <table class="share-table share-links">
        <thead>
          <tr>
            <th>Link</th>
            <th>Expires</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {myLinks.value.map((receipt) => (
            <tr key={receipt.id}>
              <td class="clip">
                <code>/s/{receipt.id}</code>
              </td>
              <td>{formatDateTime(Date.parse(receipt.expires))}</td>
              <td class="figure">
                <button
                  type="button"
                  class="button"
                  disabled={job.doing !== ""}
                  onClick={() => job.run("Revoking", () => revoke(receipt))}
                >
                  Revoke
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
