import { Link } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { formatBytes, plural } from "../format";
import { linkServer, native } from "../pristine";
import type { Draft } from "./draft";
import { NewLink } from "./NewLink";
import { sentence } from "./sentence";
import { fetchInfo, type Info, Refused, upload } from "./service";
import { useSharing } from "./sharing";
import { type Control, useJob } from "./useJob";
import type { Sender, Written } from "./useSender";

interface Props {
  draft: Draft;
  sender: Sender;
}

/** Asks the server what it takes, offers to make a link, and shows the last one made. */
export function LinkMaker({ draft, sender }: Props) {
  const [info, setInfo] = useState<Info>();
  const asking = useJob();
  const ask = () => {
    asking.run("Asking", async () => setInfo(await fetchInfo()));
  };
  useEffect(ask, []);
  const made = draft.made.value;
  const [madeEarlier] = useState(made);
  return (
    <>
      {!info && asking.error === undefined && (
        <p class="dim share-note" role="status">
          Waiting for the server to say whether it takes links…
        </p>
      )}
      {asking.error !== undefined && (
        <p class="dim share-note" role="status">
          Links are not available. {sentence(asking.error)}{" "}
          <button type="button" class="link-button" onClick={ask}>
            Try again
          </button>
        </p>
      )}
      {info?.uploads === "disabled" && (
        <p class="dim share-note">
          This server takes no uploads until its operator sets a token, with{" "}
          <code>wrangler secret put BANYAN_UPLOAD_TOKEN</code> or, for <code>banyan serve</code>, in that environment
          variable.
        </p>
      )}
      {info && info.uploads !== "disabled" && <LinkForm draft={draft} sender={sender} info={info} />}
      {made && (
        <NewLink
          key={made.url}
          made={made}
          justMade={made !== madeEarlier}
          stale={made.choice !== draft.choice.value}
          loopback={info?.loopback === true}
        />
      )}
    </>
  );
}

function explainFailedUpload(cause: unknown): never {
  const isAboutToken = cause instanceof Refused && (cause.code === "wrong_token" || cause.code === "token_required");
  const advice = isAboutToken ? " Ask the server’s operator for the one that they set as BANYAN_UPLOAD_TOKEN." : "";
  throw new Error(`The upload failed. ${sentence(cause)}${advice}`);
}

function LinkForm({ draft, sender, info }: Props & { info: Info }) {
  const { linkList, uploadToken } = useSharing();
  const days = draft.days.value ?? info.default_days;

  const uploadAndShow = async ({ blob, fragment, choice, review }: Written, control: Control) => {
    if (blob.size > info.max_bytes) {
      throw new Error(
        `this is ${formatBytes(blob.size)} compressed, and a link holds ${formatBytes(info.max_bytes)}: ` +
          "share a sub-tree, leave out images, or download the HTML",
      );
    }
    control.stage(`Uploading ${formatBytes(blob.size)}`);
    const receipt = await upload(blob, days, uploadToken.value.trim()).catch(explainFailedUpload);
    // Listed first, so that a cancelled upload whose deletion fails can still be revoked.
    const server = native ? linkServer : undefined;
    linkList.add({ ...receipt, server, title: review.title, created: new Date().toISOString() });
    if (control.signal.aborted) {
      await linkList.revoke(receipt);
      return;
    }
    draft.made.value = { choice, receipt, url: `${linkServer}/s/${receipt.id}#${fragment}` };
  };
  const submit = (event: Event) => {
    event.preventDefault();
    sender.send("sealed", uploadAndShow);
  };

  return (
    <form class="share-line share-maker" onSubmit={submit}>
      {info.uploads === "token" && (
        <input
          class="field spacer"
          type="password"
          aria-label="Upload token"
          placeholder="Upload token"
          title="The server’s operator gives this out"
          autocomplete="off"
          required
          value={uploadToken.value}
          onInput={(event) => {
            uploadToken.value = event.currentTarget.value;
          }}
        />
      )}
      <select
        class="field"
        aria-label="Expiry"
        value={days}
        onChange={(event) => {
          draft.days.value = Number(event.currentTarget.value);
        }}
      >
        {info.days.map((n) => (
          <option key={n} value={n}>
            Expires in {plural(n, "day")}
          </option>
        ))}
      </select>
      <button type="submit" class="button primary" disabled={!sender.canSend}>
        <Link />
        Create link
      </button>
    </form>
  );
}
