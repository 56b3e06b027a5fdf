// V8 compiles each Go function at its first call, and Go prepares each JSON type at its first use. Together that takes
// longer than a request may, so the top level makes a request of each kind, with bindings that hold nothing.
import type { GoInstance } from "./go";

const LINK = `/api/links/${"f".repeat(40)}`;

// The upload is refused for its token: one that succeeded would need random numbers.
const REQUESTS = [
  { method: "GET", path: "/" },
  { method: "GET", path: "/api/info" },
  { method: "POST", path: "/api/links?days=7" },
  { method: "GET", path: LINK },
  { method: "DELETE", path: LINK },
];

const noLimit = { limit: async () => ({ success: true }) };

const EMPTY_BINDINGS = {
  BANYAN_UPLOAD_TOKEN: "unknown",
  BANYAN_HOSTS: "*",
  ASSETS: { fetch: async () => ({ status: 200, body: null }) },
  LINKS: {
    get: async () => ({ size: 0, body: null }),
    list: async () => ({ objects: [], truncated: false }),
  },
  READS: noLimit,
  WRITES: noLimit,
};

export async function warmUp(go: GoInstance): Promise<void> {
  const headers = { Authorization: "Bearer wrong", "CF-Connecting-IP": "2001:db8::1", "Content-Length": "1" };
  for (const { method, path } of REQUESTS) {
    const request = new Request(`https://banyan.invalid${path}`, { method, headers });
    await go.call((service) => service.fetch(request, EMPTY_BINDINGS));
  }
  await go.call((service) => service.scheduled(0, EMPTY_BINDINGS));
  await go.call((service) => service.warmUp());
}
