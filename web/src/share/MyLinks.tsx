import { formatDateTime } from "../format";
import type { ListedLink } from "./linkList";
import { Revoke } from "./Revoke";
import { useSharing } from "./sharing";

/** The links made in this browser, to revoke. */
export function MyLinks() {
  const links = useSharing().linkList.links.value;
  if (links.length === 0) return <p class="empty">No link made in this browser is still open.</p>;
  return (
    <div class="share-scroll">
      <p class="dim share-note">
        This browser keeps each link’s redacted title and what it takes to revoke it. It stores no key, so it cannot
        show a link from an earlier visit.
      </p>
      <ul class="share-links" aria-label="Your links">
        {links.map((link) => (
          <Row key={link.id} link={link} />
        ))}
      </ul>
    </div>
  );
}

function Row({ link }: { link: ListedLink }) {
  const expires = formatDateTime(Date.parse(link.expires));
  const dates = link.created
    ? `Made ${formatDateTime(Date.parse(link.created))} · expires ${expires}`
    : `Expires ${expires}`;
  return (
    <li class="share-line share-wrap">
      <div class="share-link spacer">
        <strong class="clip" title={link.title}>
          {link.title ?? "Untitled link"}
        </strong>
        <span class="dim share-note">{dates}</span>
        <code class="dim share-note clip">/s/{link.id}</code>
      </div>
      <Revoke receipt={link} />
    </li>
  );
}
