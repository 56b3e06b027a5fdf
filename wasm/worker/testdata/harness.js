// Runs the Worker with bindings in memory, and with the faults that a request's headers ask for.
import process from "node:process";
import { clock, webCrypto } from "./platform.js";

// After platform.js, which must run before the Worker's top level.
import worker from "./entry.js";

const objects = new Map();
let starts = 0;
let held = 0;
let released = false;
let inNextStart = null;

// Like Cloudflare at the limit on processor time, process.exit has V8 end the script: no `finally` block runs.
function kill() {
  process.exit(1);
}

// Counts the instances that requests start. Go reads the time as it starts, which is where a start can be killed.
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module, imports]) {
    starts += 1;
    const fault = inNextStart;
    inNextStart = null;
    const gojs = fault === null ? imports.gojs : { ...imports.gojs, "runtime.nanotime1": fault };
    return new Instance(module, { ...imports, gojs });
  },
});

async function hold() {
  held += 1;
  while (!released) {
    await scheduler.wait(5);
  }
}

// Go calls `limit` itself, so a fault in here strikes while Go is on the stack.
function limiter(fault) {
  return {
    async limit() {
      if (fault === "kill") {
        kill();
      }
      if (fault === "throw") {
        throw new Error("the binding failed");
      }
      if (fault === "hold") {
        await hold();
      }
      return { success: true };
    },
  };
}

function bucket(fault) {
  return {
    async put(key, body) {
      objects.set(key, await new Response(body).arrayBuffer());
      return {};
    },
    // Go calls this after it has waited for the limiter, and so from a promise's callback.
    async get(key) {
      if (fault === "kill-later") {
        kill();
      }
      const bytes = objects.get(key);
      return bytes === undefined ? null : { body: new Response(bytes).body, size: bytes.byteLength };
    },
    async delete(key) {
      objects.delete(key);
    },
  };
}

function randomSource(fault, byte) {
  // An exception from one of Go's imports unwinds Go's frames, as a trap does.
  if (fault === "trap") {
    return () => {
      throw new Error("no random numbers");
    };
  }
  return byte === null ? null : (bytes) => bytes.fill(Number(byte));
}

export default {
  fetch(request, _, context) {
    const path = new URL(request.url).pathname;
    if (path === "/harness/release") {
      released = true;
    }
    if (path.startsWith("/harness/")) {
      return Response.json({ starts, held });
    }
    const fault = request.headers.get("Fault");
    inNextStart = fault === "kill-start" ? kill : null;
    clock.now = clock.readRealTime();
    webCrypto.replacement = randomSource(fault, request.headers.get("Random-Byte"));
    const env = {
      BANYAN_OPEN_UPLOADS: "true",
      ASSETS: { fetch: async () => new Response("<!doctype html>") },
      LINKS: bucket(fault),
      READS: limiter(fault),
      WRITES: limiter(fault),
    };
    return worker.fetch(request, env, context);
  },
};
