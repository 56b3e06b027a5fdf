// The page's side of the link service. Nothing here takes a key, so nothing here can send one.
import type { Refusal } from "../engine/messages";
import { launchToken, native } from "../pristine";

export interface Info {
  uploads: "open" | "token" | "disabled";
  max_bytes: number;
  days: number[];
  default_days: number;
  loopback: boolean;
}

export interface Receipt {
  id: string;
  delete_token: string;
  expires: string;
}

/** A failure with a code that chooses its heading. */
export class Refused extends Error {
  readonly code: string;
  constructor({ code, message }: Refusal) {
    super(message);
    this.code = code;
  }
}

/** The service's own refusals, as core/links/api.go lists them. Gateways also refuse in JSON, with other codes. */
const STATUS_OF_REFUSAL: Record<string, number> = {
  bad_expiry: 400,
  empty: 400,
  upload_cut_off: 400,
  token_required: 401,
  wrong_token: 401,
  uploads_disabled: 403,
  wrong_delete_token: 403,
  wrong_host: 403,
  wrong_origin: 403,
  not_found: 404,
  no_route: 404,
  method_not_allowed: 405,
  expired: 410,
  length_required: 411,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
};

/** How long the page waits, in milliseconds, when nothing large is on its way. */
const ANSWER_TIMEOUT = 30_000;

function foreignAnswer(status: number): Refused {
  // The browser hides the status of a redirect that was not followed.
  const how = status === 0 ? "a redirect" : `status ${status}`;
  return new Refused({
    code: "foreign_answer",
    message:
      `something other than the link service answered (${how}), perhaps a proxy or a sign-in page: ` +
      "open this server in another tab, sign in there, and try again",
  });
}

async function fieldsOf(body: Blob): Promise<Record<string, unknown>> {
  try {
    return { ...JSON.parse(await body.text()) };
  } catch {
    return {};
  }
}

function addressOf(path: string): URL {
  const address = new URL(`/api/${path}`, location.href);
  if (native) address.searchParams.set("token", launchToken());
  return address;
}

/** Resolves only to an answer with the status that the service gives to this request's success. */
async function call(path: string, success: number, init: RequestInit = {}): Promise<{ body: Blob; headers: Headers }> {
  let response: Response;
  let body: Blob;
  try {
    response = await fetch(addressOf(path), { ...init, redirect: "manual" });
    body = await response.blob();
  } catch {
    throw new Refused({
      code: "unreachable",
      message: "the server did not answer: check the connection and try again",
    });
  }
  if (response.status === success) return { body, headers: response.headers };
  const { error: code, message } = await fieldsOf(body);
  if (typeof code === "string" && typeof message === "string" && STATUS_OF_REFUSAL[code] === response.status) {
    throw new Refused({ code, message });
  }
  throw foreignAnswer(response.status);
}

function bearing(token: string): HeadersInit {
  // fetch throws on such a header, which would read as a failure of the network.
  if (/[^ -~]/.test(token)) throw new Refused({ code: "wrong_token", message: "a token has only ASCII characters" });
  return token ? { Authorization: `Bearer ${token}` } : {};
}

function isInfo(fields: Partial<Record<keyof Info, unknown>>): fields is Info {
  const isPolicy = fields.uploads === "open" || fields.uploads === "token" || fields.uploads === "disabled";
  return isPolicy && Array.isArray(fields.days) && typeof fields.max_bytes === "number";
}

export function isReceipt(fields: Partial<Record<keyof Receipt, unknown>>): fields is Receipt {
  const { id, delete_token, expires } = fields;
  if (typeof id !== "string" || typeof delete_token !== "string" || typeof expires !== "string") return false;
  return /^[0-9a-f]{40}$/.test(id) && delete_token !== "" && !Number.isNaN(Date.parse(expires));
}

export async function fetchInfo(): Promise<Info> {
  const { body } = await call("info", 200, { signal: AbortSignal.timeout(ANSWER_TIMEOUT) });
  const info = await fieldsOf(body);
  if (!isInfo(info)) throw foreignAnswer(200);
  return info;
}

/**
 * Cannot be cancelled: a browser does not tell whether the last byte has left, and hanging up after that would lose
 * the only token that deletes what the server has stored.
 */
export async function upload(sealed: Blob, days: number, token: string): Promise<Receipt> {
  const { body } = await call(`links?days=${days}`, 201, { method: "POST", body: sealed, headers: bearing(token) });
  const receipt = await fieldsOf(body);
  if (!isReceipt(receipt)) throw foreignAnswer(201);
  return { id: receipt.id, delete_token: receipt.delete_token, expires: receipt.expires };
}

export async function download(id: string, signal?: AbortSignal): Promise<{ sealed: Blob; expires: number }> {
  const { body, headers } = await call(`links/${encodeURIComponent(id)}`, 200, { signal });
  const expires = Date.parse(headers.get("Banyan-Expires") ?? "");
  if (Number.isNaN(expires)) throw foreignAnswer(200);
  return { sealed: body, expires };
}

export async function remove({ id, delete_token }: Receipt): Promise<void> {
  const signal = AbortSignal.timeout(ANSWER_TIMEOUT);
  await call(`links/${encodeURIComponent(id)}`, 204, { method: "DELETE", headers: bearing(delete_token), signal });
  // An empty 204 could be anyone's, so the service is asked to say that the link is gone.
  try {
    await download(id, signal);
  } catch (cause) {
    if (cause instanceof Refused && (cause.code === "not_found" || cause.code === "expired")) return;
    throw cause;
  }
  throw foreignAnswer(204);
}
