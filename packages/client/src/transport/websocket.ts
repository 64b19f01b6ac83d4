import { createConnection, type Socket } from "node:net";
import { type ClientOptions, WebSocket } from "ws";
import { LIMITS, TIME } from "../budgets.ts";
import { CodexError } from "../errors.ts";
import { frameTooLarge, type OpenTransport } from "./transport.ts";

export function webSocketTransport(url: string, headers: Record<string, string>): OpenTransport {
  const { address, label, options } = parseAddress(url);
  return (receiver) => {
    const socket = new WebSocket(address, {
      ...options,
      headers,
      maxPayload: LIMITS.frameLength,
      perMessageDeflate: false,
    });
    const gone = Promise.withResolvers<void>();
    const unsent: string[] = [];
    let stream: Socket | undefined;

    function send(frame: string): void {
      if (socket.readyState === WebSocket.CONNECTING) {
        unsent.push(frame);
        return;
      }
      const bytes = Buffer.from(frame);
      for (let start = 0; start < bytes.length; start += LIMITS.fragmentBytes) {
        const end = start + LIMITS.fragmentBytes;
        socket.send(bytes.subarray(start, end), { binary: false, fin: end >= bytes.length });
      }
    }

    socket.on("upgrade", (response) => (stream = response.socket));
    socket.on("open", () => unsent.splice(0).forEach(send));
    socket.on("message", (data: Buffer) => receiver.frame(data.toString()));
    socket.on("unexpected-response", (_, { statusCode }) =>
      receiver.closed(refusal(label, statusCode)),
    );
    socket.on("error", (cause: NodeJS.ErrnoException) => {
      if (cause.code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH")
        return receiver.closed(frameTooLarge());
      const cure = `Check "url", and that codex app-server --listen is running there.`;
      const message = `Cannot reach the Codex app-server at ${label} (${cause.code ?? cause.message}). ${cure}`;
      receiver.closed(new CodexError("connection", message, { cause }));
    });
    socket.on("close", (code) => {
      gone.resolve();
      receiver.closed(
        new CodexError(
          "connection",
          `The connection to the Codex app-server at ${label} closed (code ${code}).`,
        ),
      );
    });
    return {
      send,
      bytesReceived: () => stream?.bytesRead ?? 0,
      close(force) {
        if (force) socket.terminate();
        else socket.close(1000);
        const deadline = setTimeout(() => socket.terminate(), TIME.close);
        return gone.promise.finally(() => clearTimeout(deadline));
      },
    };
  };
}

/** `label` is the address without its credentials or query, fit for an error message. */
function parseAddress(url: string): { address: string; label: string; options?: ClientOptions } {
  const path = /^unix:(?:\/\/)?(.+)/.exec(url)?.[1];
  // Codex speaks WebSocket over a Unix socket too.
  if (path)
    return {
      address: "ws://localhost",
      label: url,
      options: { createConnection: () => createConnection(path) },
    };
  const parsed = URL.parse(url);
  if (parsed?.protocol !== "ws:" && parsed?.protocol !== "wss:") {
    throw new CodexError(
      "invalid",
      `"url" must look like ws://HOST:PORT, wss://HOST or unix://PATH.`,
    );
  }
  return { address: url, label: parsed.origin };
}

function refusal(label: string, status: number | undefined): CodexError {
  return status === 401 || status === 403
    ? new CodexError(
        "auth",
        `The Codex app-server at ${label} refused our token (HTTP ${status}). Set "authToken" to the one it was started with.`,
      )
    : new CodexError(
        "connection",
        `${label} answered HTTP ${status}, not as a Codex app-server. Check "url".`,
      );
}
