// The transport to the command. Each message is a line of JSON and then any bytes: see cmd/banyan/viewer/tab.go.
import { launchToken } from "../pristine";
import type { ToWorker } from "./protocol";
import type { Receive, Transport } from "./transport";

interface Head {
  type: "partial" | "output" | "done" | "changed";
  id: number;
  error?: string;
}

const NEWLINE = 10;

function encode(message: ToWorker): Uint8Array<ArrayBuffer> {
  const data = new Uint8Array(message.type === "ask" && message.data ? message.data : new ArrayBuffer(0));
  const line = new TextEncoder().encode(`${JSON.stringify({ ...message, data: undefined })}\n`);
  const bytes = new Uint8Array(line.length + data.length);
  bytes.set(line);
  bytes.set(data, line.length);
  return bytes;
}

export function connectToCommand(receive: Receive): Transport {
  const socket = new WebSocket(`ws://${location.host}/engine?token=${encodeURIComponent(launchToken())}`);
  const unsent: Uint8Array<ArrayBuffer>[] = [];
  const outputs = new Map<number, Blob[]>();
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    for (const message of unsent.splice(0)) socket.send(message);
    receive({ type: "ready" });
  };
  socket.onclose = () => receive({ type: "crash", message: "the command has stopped" });
  socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
    const bytes = new Uint8Array(data);
    const lineEnd = bytes.indexOf(NEWLINE);
    const { type, id, error }: Head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, lineEnd)));
    const payload = bytes.subarray(lineEnd + 1);
    const output = outputs.get(id) ?? [];
    if (type === "changed") {
      receive({ type });
    } else if (type === "partial") {
      receive({ type, id, json: payload });
    } else if (type === "output") {
      output.push(new Blob([payload]));
      outputs.set(id, output);
    } else {
      outputs.delete(id);
      receive({ type, id, error, json: payload, output: new Blob(output), stale: [] });
    }
  };
  return {
    post(message) {
      if (socket.readyState === WebSocket.CONNECTING) unsent.push(encode(message));
      else socket.send(encode(message));
    },
    close: () => socket.close(),
  };
}
