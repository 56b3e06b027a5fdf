// What the Worker uses of workerd, of Go's wasm_exec.js and of main.go.

interface ExecutionContext {
  waitUntil(promise: Promise<unknown>): void;
}

type GoImport = (stack: number) => void;

declare class Go {
  importObject: { gojs: Record<string, GoImport> };
  mem: DataView;
  exited: boolean;
  run(instance: WebAssembly.Instance): Promise<void>;
  _resume(): void;
}

interface Answer {
  body: BodyInit | undefined;
  status: number;
  headers: Record<string, string>;
}

/** Each method returns undefined if Go fails before the method returns. */
interface Service {
  fetch(request: Request, env: unknown): Promise<Answer> | undefined;
  scheduled(time: number, env: unknown): Promise<void> | undefined;
  warmUp(): Promise<void> | undefined;
}

declare var banyanService: Service | undefined;

declare module "*/wasm_exec.js";

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}
