import { Download } from "lucide-preact";
import type { ShareFormat } from "../engine/messages";
import { linkServer, native } from "../pristine";
import type { Draft } from "./draft";
import { LinkMaker } from "./LinkMaker";
import { save } from "./save";
import type { Sender } from "./useSender";

const FILES: { format: ShareFormat; label: string; hint: string }[] = [
  { format: "html", label: "HTML", hint: "This viewer with the session inside, in one file that works offline" },
  { format: "md", label: "Markdown", hint: "One document, with each agent quoted inside its parent" },
  { format: "bundle", label: "Bundle", hint: "JSON Lines that Banyan reads like any transcript" },
];

/** The ways out: files, and on the served page a link. */
export function Send({ draft, sender }: { draft: Draft; sender: Sender }) {
  return (
    <div class="share-send">
      <fieldset class="share-line" aria-label="Download">
        {FILES.map(({ format, label, hint }) => (
          <button
            type="button"
            class="button"
            key={format}
            title={hint}
            disabled={!sender.canSend}
            onClick={() => sender.send(format, ({ blob, name }) => save(blob, name))}
          >
            <Download />
            {label}
          </button>
        ))}
      </fieldset>
      {linkServer ? (
        <LinkMaker draft={draft} sender={sender} />
      ) : (
        <p class="dim share-note">
          {native ? (
            <>
              To make links here, start Banyan with <code>BANYAN_SERVER</code> set to your link service.
            </>
          ) : (
            <>
              This offline page uploads nothing. For links, use the page of <code>banyan serve</code> or of your team’s
              server, or run <code>banyan share</code>.
            </>
          )}
        </p>
      )}
    </div>
  );
}
