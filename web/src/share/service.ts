// The page's side of the link service. Nothing here takes a key, so nothing here can send one.
import type { Refusal } from "./messages";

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

async function call(path: string, init: RequestInit = {}): Promise<{ body: Blob; headers: Headers }> {
  let response: Response;
  let body: Blob;
  try {
    response = await fetch(`/api/${path}`, { ...init, redirect: "error" });
    body = await response.blob();
  } catch {
    init.signal?.throwIfAborted();
    throw new Refused({
      code: "unreachable",
      message: "the server did not answer: check the connection and try again",
    });
  }
  if (response.ok) return { body, headers: response.headers };
  const refusal = await new Response(body).json().catch(() => null);
  throw new Refused({
    code: refusal?.error ?? "unreachable",
    message: refusal?.message ?? `the server did not answer as a link service (status ${response.status})`,
  });
}

const json = async <T>(answer: Promise<{ body: Blob }>): Promise<T> => JSON.parse(await (await answer).body.text());

function bearing(token: string): HeadersInit {
  // fetch throws on such a header, which would read as a failure of the network.
  if (/[^ -~]/.test(token)) throw new Refused({ code: "wrong_token", message: "a token has only ASCII characters" });
  return token ? { Authorization: `Bearer ${token}` } : {};
}

export const fetchInfo = () => json<Info>(call("info"));

export const upload = (sealed: Blob, days: number, token: string, signal: AbortSignal) =>
  json<Receipt>(call(`links?days=${days}`, { method: "POST", body: sealed, headers: bearing(token), signal }));

export async function download(id: string): Promise<{ sealed: Blob; expires: number }> {
  const { body, headers } = await call(`links/${encodeURIComponent(id)}`);
  return { sealed: body, expires: Date.parse(headers.get("Banyan-Expires") ?? "") };
}

export const remove = ({ id, delete_token }: Receipt) =>
  call(`links/${encodeURIComponent(id)}`, { method: "DELETE", headers: bearing(delete_token) });
