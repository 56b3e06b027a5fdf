// The address of a link, as mail and chat programs may have rewritten it.

/** Stays in a mended address, so that the warning outlasts a reload. */
const KEY_SENT = "?key-sent";

/** The id of the link that the page was opened with, if any. */
export function linkId(): string | undefined {
  return /^\/s\/(.*?)\/*$/.exec(location.pathname)?.[1];
}

/** For an address with "%23" where "#" should be, the one that was meant. */
export function mendedAddress(): string | undefined {
  const [, path, escaped] = /^(\/s\/.*?)%23(.*)$/.exec(location.pathname) ?? [];
  if (escaped === undefined) return undefined;
  // Some programs escape "=" and "&" as well. URLSearchParams undoes that, and unlike decodeURIComponent never throws.
  const fragment = escaped.includes("=") ? escaped : new URLSearchParams(`f=${escaped}`).get("f");
  return `${path}${KEY_SENT}#${fragment}`;
}

/** Whether the key was part of a request, so that the server and its logs may hold it. */
export const keyWasSent = () => location.search === KEY_SENT;
