// Starts the Go link service once in each isolate, and passes it every event.
import "../../dist/worker/wasm_exec.js";
import module from "../../dist/worker/worker.wasm";

let go: Go | undefined;

// Not at the top level, where workerd forbids the random numbers that Go starts with.
function service(): Service {
  if (go === undefined || go.exited) {
    go = new Go();
    // main has set banyanService by the time it first blocks and run returns.
    void go.run(new WebAssembly.Instance(module, go.importObject));
  }
  return banyanService;
}

export default {
  fetch(request: Request, env: unknown, context: ExecutionContext): Promise<Response> {
    const response = service().fetch(request, env);
    // Otherwise a client that hangs up would leave its goroutine waiting for good.
    context.waitUntil(response);
    return response;
  },
  scheduled(event: { scheduledTime: number }, env: unknown): Promise<void> {
    return service().scheduled(event.scheduledTime, env);
  },
};
