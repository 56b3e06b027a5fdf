// Reads the parts that the page was built from. Nothing on the page ever changes them.
import { fillTemplate, OFFLINE, SERVED } from "./template";

/** The text of one of the template's blocks. "data" is empty except in an exported page. */
export const block = (name: "style" | "engine" | "example" | "script" | "data") =>
  document.getElementById(`banyan-${name}`)?.textContent ?? "";

const policy = document.getElementById("banyan-policy")?.getAttribute("content") ?? "";

/** Whether this is the served page, which may reach its own origin. */
export const served = policy.includes(SERVED);

/** Whether this is the page of `banyan open`, whose engine is the command. */
export const native = document.body.dataset.engine === "command";

/** What every request to that command must carry. */
export const launchToken = () => new URLSearchParams(location.search).get("token") ?? "";

/** The origin of the links that this page makes, or "" if it makes none. */
export const linkServer = native ? (document.body.dataset.linkServer ?? "") : served ? location.origin : "";

/** The offline page, byte for byte as built, with the given base64 text as its data block. */
export function offlinePage(data: BlobPart = ""): Blob {
  const { before, after } = fillTemplate({
    policy: policy.replace(SERVED, OFFLINE),
    style: block("style"),
    engine: block("engine"),
    example: block("example"),
    script: block("script"),
  });
  return new Blob([before, data, after], { type: "text/html" });
}
