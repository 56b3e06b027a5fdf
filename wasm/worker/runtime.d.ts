// What entry.ts uses of workerd, of Go's wasm_exec.js and of bridge.go.

interface ExecutionContext {
  waitUntil(promise: Promise<unknown>): void;
}

declare class Go {
  importObject: WebAssembly.Imports;
  exited: boolean;
  run(instance: WebAssembly.Instance): Promise<void>;
}

interface Service {
  fetch(request: Request, env: unknown): Promise<Response>;
  scheduled(time: number, env: unknown): Promise<void>;
}

declare const banyanService: Service;

declare module "*/wasm_exec.js";

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}
