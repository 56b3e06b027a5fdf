import { signal } from "@preact/signals";
import { Check, Copy, Download, Link } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { engine } from "../engine/engine";
import { formatBytes, formatDateTime, plural } from "../format";
import { offlinePage, served } from "../pristine";
import * as route from "../route";
import type { Format } from "./messages";
import { myLinks, remember, revoke } from "./mine";
import { save } from "./save";
import { sentence } from "./sentence";
import { fetchInfo, type Info, type Receipt, upload } from "./service";
import type { Control, Job } from "./useJob";

/** Writes the reviewed selection. An HTML export comes back as the whole page. */
export async function write(selection: number, format: Format, control: Control) {
  const request = { selection, format, agent: route.agent.peek(), step: route.step.peek() };
  const { answer, output } = await engine.askWithOutput("shareWrite", request, control);
  return { ...answer, blob: format === "html" ? offlinePage(output) : output };
}

const FILES: { format: Format; label: string; hint: string }[] = [
  { format: "html", label: "HTML", hint: "This viewer with the session inside, in one file that works offline" },
  { format: "md", label: "Markdown", hint: "One document, with each agent quoted inside its parent" },
  { format: "bundle", label: "Bundle", hint: "JSON Lines that Banyan reads like any transcript" },
];

interface Props {
  /** Undefined until the choices on screen have been reviewed. */
  selection?: number;
  job: Job;
}

/** The ways out: files, and on the served page a link. */
export function Send({ selection, job }: Props) {
  const download = (format: Format) =>
    job.run("Writing", async (control) => {
      const { blob, name } = await write(selection ?? 0, format, control);
      save(blob, name);
    });
  return (
    <div class="share-send">
      <fieldset class="share-line" aria-label="Download">
        {FILES.map(({ format, label, hint }) => (
          <button
            type="button"
            class="button"
            key={format}
            title={hint}
            disabled={selection === undefined || job.doing !== ""}
            onClick={() => download(format)}
          >
            <Download />
            {label}
          </button>
        ))}
      </fieldset>
      {served ? (
        <LinkMaker selection={selection} job={job} />
      ) : (
        <p class="dim share-note">
          This offline page uploads nothing. For links, use the page of <code>banyan serve</code> or of your team’s
          server, or run <code>banyan share</code>.
        </p>
      )}
    </div>
  );
}

// Kept for this visit only: it is never stored.
const token = signal("");

interface Made {
  selection?: number;
  receipt: Receipt;
  url: string;
  remembered: boolean;
}

function LinkMaker({ selection, job }: Props) {
  const [info, setInfo] = useState<Info | Error>();
  const [days, setDays] = useState<number>();
  const [made, setMade] = useState<Made>();
  useEffect(() => void fetchInfo().then(setInfo, setInfo), []);
  if (!info) return null;
  if (info instanceof Error) return <p class="dim share-note">Links are not available. {sentence(info)}</p>;
  if (info.uploads === "disabled") {
    return (
      <p class="dim share-note">
        This server takes no uploads until its operator sets a token:{" "}
        <code>wrangler secret put BANYAN_UPLOAD_TOKEN</code>, or that environment variable for <code>banyan serve</code>
        .
      </p>
    );
  }
  const lasts = days ?? info.default_days;
  const create = (event: Event) => {
    event.preventDefault();
    job.run("Encrypting", async (control) => {
      const { blob, key, session, agent, step } = await write(selection ?? 0, "sealed", control);
      if (blob.size > info.max_bytes) {
        throw new Error(
          `this is ${formatBytes(blob.size)} compressed, and a link holds ${formatBytes(info.max_bytes)}: share a sub-tree, leave out images, or download the HTML`,
        );
      }
      control.stage(`Uploading ${formatBytes(blob.size)}`);
      const receipt = await upload(blob, lasts, token.value.trim(), control.signal).catch((cause) => {
        throw new Error(`The upload failed. ${sentence(cause)}`);
      });
      const fragment = new URLSearchParams(
        Object.entries({ k: key, s: session, a: agent, e: step }).filter(([, v]) => v),
      );
      setMade({
        selection,
        receipt,
        url: `${location.origin}/s/${receipt.id}#${fragment}`,
        remembered: remember(receipt),
      });
    });
  };
  const alive = made && myLinks.value.some(({ id }) => id === made.receipt.id);
  return (
    <>
      <form class="share-line share-maker" onSubmit={create}>
        {info.uploads === "token" && (
          <input
            class="field spacer"
            type="password"
            aria-label="Upload token"
            placeholder="Upload token"
            title="The server’s operator gives this out"
            autocomplete="off"
            required
            value={token.value}
            onInput={(event) => (token.value = event.currentTarget.value)}
          />
        )}
        <select
          class="field"
          aria-label="Expiry"
          value={lasts}
          onChange={(event) => setDays(+event.currentTarget.value)}
        >
          {info.days.map((n) => (
            <option key={n} value={n}>
              Expires in {plural(n, "day")}
            </option>
          ))}
        </select>
        <button type="submit" class="button primary" disabled={selection === undefined || job.doing !== ""}>
          <Link />
          Create link
        </button>
      </form>
      {alive && (
        <MadeLink key={made.url} {...{ made, job }} loopback={info.loopback} stale={made.selection !== selection} />
      )}
      {made && !alive && (
        <p class="share-made" role="status">
          The link was revoked.
        </p>
      )}
    </>
  );
}

function MadeLink({ made, job, loopback, stale }: { made: Made; job: Job; loopback: boolean; stale: boolean }) {
  const [copied, setCopied] = useState(false);
  const copy = () => job.run("Copying", () => navigator.clipboard.writeText(made.url).then(() => setCopied(true)));
  return (
    <div class="share-made" role="status">
      <div class="share-line">
        <input
          class="field spacer"
          aria-label="Link"
          readOnly
          value={made.url}
          onFocus={(event) => event.currentTarget.select()}
        />
        {isSecureContext && (
          <button type="button" class="button" onClick={copy}>
            {copied ? <Check /> : <Copy />}
            {copied ? "Copied" : "Copy"}
          </button>
        )}
        <button type="button" class="button" onClick={() => job.run("Revoking", () => revoke(made.receipt))}>
          Revoke
        </button>
      </div>
      <p class="share-note">
        {loopback && <strong>Works on this computer only. </strong>}
        {stale && <strong>It was made before your last change. </strong>}
        Anyone with the whole link can read it until {formatDateTime(Date.parse(made.receipt.expires))}. Copy it now:
        its key is kept nowhere else.
        {!made.remembered && " This browser refuses storage, so it can be revoked only until you leave the page."}
      </p>
    </div>
  );
}
