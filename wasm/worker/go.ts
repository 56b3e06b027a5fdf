// Go's JavaScript runtime, fitted to workerd.
import "../../dist/worker/wasm_exec.js";
import module from "../../dist/worker/worker.wasm";

/**
 * One running copy of the Go program, which can start at a module's top level and knows when it is beyond use.
 *
 * Cloudflare ends a request that exceeds its processor time wherever it is, runs no `finally` block, and goes on
 * sending requests to the isolate. Go's scheduler and heap may then be half-way through a change.
 */
export class GoInstance extends Go {
  private readonly service: Service;
  /** True while Go has control. Nothing calls Go from within Go, so whoever finds it true finds Go cut off. */
  private entered = false;
  private seeded = false;
  /** The `reject` of each call that has no answer yet. */
  private readonly waiting = new Set<(reason: Error) => void>();

  constructor() {
    super();
    this.replaceImports();
    // If main fails, Go prints why and sets no service, and the one from an earlier instance must not be taken.
    globalThis.banyanService = undefined;
    // main has set banyanService by the time it first blocks and run returns.
    void this.run(new WebAssembly.Instance(module, this.importObject));
    if (globalThis.banyanService === undefined) {
      throw new Error("the Go program did not start");
    }
    this.service = globalThis.banyanService;
  }

  get usable(): boolean {
    return !this.entered && !this.exited;
  }

  /** Calls the service. The promise is rejected if Go is cut off before it answers, even by another request. */
  async call<T>(start: (service: Service) => Promise<T> | undefined): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    this.waiting.add(reject);
    try {
      // The call returns nothing if Go fails during it, and `_resume` has then rejected the promise.
      start(this.service)?.then(resolve, reject);
      return await promise;
    } finally {
      this.waiting.delete(reject);
    }
  }

  /** wasm_exec.js enters Go here for every call and callback. */
  override _resume(): void {
    if (this.usable) {
      this.enter();
    }
    if (!this.usable) {
      for (const reject of this.waiting) {
        reject(new Error("the Go instance was cut off"));
      }
      this.waiting.clear();
    }
  }

  private enter(): void {
    this.entered = true;
    try {
      super._resume();
      this.entered = false;
    } catch (trap) {
      console.error("link service: Go failed:", trap);
    }
  }

  // An import gets Go's stack pointer. Its arguments, and then its results, start 8 bytes above that.
  private replaceImports(): void {
    const imports = this.importObject.gojs;

    // The runtime draws first, to seed its maps' hashes and math/rand, and Web Crypto is forbidden at the top level.
    // crypto/rand, the source of ids and tokens, uses the same import but keeps no seed or buffer: each of its reads
    // is a new draw. So only the first draw has a stand-in, and a second one at the top level fails the start.
    const drawFromWebCrypto = imports["runtime.getRandomData"];
    imports["runtime.getRandomData"] = (stack) => {
      if (this.seeded) {
        drawFromWebCrypto(stack);
        return;
      }
      this.seeded = true;
      const address = this.mem.getUint32(stack + 8, true);
      const length = this.mem.getUint32(stack + 16, true);
      for (let i = 0; i < length; i++) {
        this.mem.setUint8(address + i, Math.floor(Math.random() * 256));
      }
    };

    // On Cloudflare, though not in a local workerd, the time at the top level is 0, on which Go refuses to start.
    imports["runtime.nanotime1"] = (stack) => {
      this.mem.setBigInt64(stack + 8, BigInt(Date.now()) * 1_000_000n + 1n, true);
    };

    // A timer is forbidden at the top level, and elsewhere belongs to one request. The service never sleeps,
    // and the runtime's own timers, such as the one that tidies free memory, run when Go is next entered.
    imports["runtime.scheduleTimeoutEvent"] = () => {};
    imports["runtime.clearTimeoutEvent"] = () => {};
  }
}
