// Starts the Go link service once in each isolate, and passes it every event.
import { GoInstance } from "./go";
import { warmUp } from "./warmup";

// The top level may take a second of processor time, and a request on the free plan 10 ms.
let current = new GoInstance();
await warmUp(current);

function usableInstance(): GoInstance {
  if (!current.usable) {
    // If this start is killed too, `current` stays as it is and the next request tries again.
    current = new GoInstance();
  }
  return current;
}

export default {
  async fetch(request: Request, env: unknown, context: ExecutionContext): Promise<Response> {
    const answer = usableInstance().call((service) => service.fetch(request, env));
    // Otherwise a client that hangs up would leave its goroutine waiting for good.
    context.waitUntil(answer);
    const { body, status, headers } = await answer;
    return new Response(body, { status, headers });
  },
  scheduled(event: { scheduledTime: number }, env: unknown): Promise<void> {
    return usableInstance().call((service) => service.scheduled(event.scheduledTime, env));
  },
};
