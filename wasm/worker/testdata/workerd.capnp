using Workerd = import "/workerd/workerd.capnp";

# One isolate, with the bundle that wrangler would deploy, and no network.
const config :Workerd.Config = (
  sockets = [(name = "http", http = (), service = "harness")],
  services = [
    (name = "internet", network = (allow = [])),
    (name = "harness", worker = (
      compatibilityDate = "$DATE",
      # For process.exit.
      compatibilityFlags = ["nodejs_compat"],
      modules = [
        (name = "harness.js", esModule = embed "harness.js"),
        (name = "platform.js", esModule = embed "platform.js"),
        (name = "entry.js", esModule = embed "entry.js"),
        (name = "$WASM", wasm = embed "$WASM"),
      ],
    )),
  ],
);
