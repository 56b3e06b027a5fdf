// Opens what the page came with: the bundle behind a link, or the one inside an exported page.
import { signal } from "@preact/signals";
import { engine } from "../engine/engine";
import { loadReceived, notice } from "../intake/intake";
import { block, offlinePage, served } from "../pristine";
import { route } from "../route";
import { linkId, mendedAddress } from "./address";
import { save } from "./save";
import { download, Refused } from "./service";

export type Received =
  | { state: "opening"; doing: string }
  | { state: "failed"; cause: unknown }
  | { state: "link"; expires: number; sealed: Blob }
  | { state: "export" };

export const received = signal<Received | undefined>(undefined);

async function unseal(sealed: Blob, format: "bundle" | "html"): Promise<Blob> {
  const data = await sealed.arrayBuffer();
  const { answer, output } = await engine.askWithOutput("shareOpen", { key: route.linkKey, format }, { data });
  if (answer.refusal) throw new Refused(answer.refusal);
  return output;
}

async function load(file: File): Promise<void> {
  await loadReceived(file);
  const { sessions } = await engine.ask("loaded", {});
  if (sessions.length > 0) return;
  notice.value = "";
  throw new Refused({ code: "damaged", message: "no step could be read from it" });
}

async function openLink(id: string): Promise<Received> {
  received.value = { state: "opening", doing: "Downloading the shared session" };
  const { sealed, expires } = await download(id);
  received.value = { state: "opening", doing: "Decrypting it in this browser" };
  await load(new File([await unseal(sealed, "bundle")], "shared.jsonl"));
  return { state: "link", expires, sealed };
}

async function openExport(base64: string): Promise<Received> {
  received.value = { state: "opening", doing: "Opening the session in this file" };
  // The browser inflates it while the engine is still starting.
  const inflated = new Blob([Uint8Array.fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bundle = await new Response(inflated).blob().catch(() => {
    throw new Refused({ code: "damaged", message: "the data in this file is damaged" });
  });
  await load(new File([bundle], "exported.jsonl"));
  return { state: "export" };
}

export async function openReceived(): Promise<void> {
  const mended = served ? mendedAddress() : undefined;
  if (mended) {
    received.value = { state: "opening", doing: "Opening the link" };
    location.replace(mended);
    return;
  }
  const id = served ? linkId() : undefined;
  const data = block("data");
  try {
    if (id !== undefined) received.value = await openLink(id);
    else if (data) received.value = await openExport(data);
  } catch (cause) {
    received.value = { state: "failed", cause };
  }
}

/** Saves the viewer as one file with a link's session inside. */
export async function saveOfflineCopy(sealed: Blob): Promise<void> {
  save(offlinePage(await unseal(sealed, "html")), "shared-session.html");
}
