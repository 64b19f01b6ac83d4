// The servers that stand where OpenAI's would.
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import type { Account } from "../chatgpt/account.ts";
import { ChatGptBackend } from "../chatgpt/backend.ts";
import { loopbackIdentity } from "../chatgpt/certificate.ts";
import { closeServer, listenOnLoopback } from "../network/loopback.ts";
import { replyOverHttp } from "./http-responses.ts";
import type { Reply } from "./reply.ts";
import { serveWebSocket } from "./websocket-responses.ts";

/** A one-pixel PNG in base64: what the scripted model draws, and a handy image for tests. */
export const PIXEL_PNG: string =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

export interface ServiceOptions {
  /** `false` refuses a WebSocket, as some proxies do. Codex then uses server-sent events. */
  webSocket?: boolean;
  /** Turns ChatGPT mode on, with these accounts. */
  accounts?: readonly Account[];
}

interface Service {
  url: string;
  chatGptUrl: string | undefined;
  close(): Promise<void>;
}

export async function startService(
  respond: (reply: Reply) => void,
  { webSocket = true, accounts }: ServiceOptions,
): Promise<Service> {
  const backend = new ChatGptBackend(accounts ?? []);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 0 });

  async function route(incoming: IncomingMessage, http: ServerResponse): Promise<void> {
    const { url = "" } = incoming;
    if (url.endsWith("/responses")) respond(await replyOverHttp(incoming, http));
    else if (url.endsWith("/images/generations"))
      http.end(JSON.stringify({ created: 0, data: [{ b64_json: PIXEL_PNG }] }));
    else if (url.startsWith("/backend-api/")) await backend.serve(incoming, http);
    else http.writeHead(404).end();
  }

  function serve(server: Server): Server {
    return (
      server
        .on("request", (incoming, http) => void route(incoming, http).catch(() => http.destroy()))
        .on("upgrade", (incoming, socket, head) => {
          if (!webSocket) return turnAway(socket, "426 Upgrade Required");
          sockets.handleUpgrade(incoming, socket, head, (opened) =>
            serveWebSocket(opened, incoming.headers, respond),
          );
        })
        // A scratch home names this server as its proxy, so that nothing else leaves the machine.
        .on("connect", (_, socket) => turnAway(socket, "403 Forbidden"))
    );
  }

  const plain = serve(createServer({ noDelay: true }));
  const secure = accounts && serve(createTlsServer({ noDelay: true, ...loopbackIdentity() }));
  return {
    url: `http://127.0.0.1:${await listenOnLoopback(plain)}/v1`,
    chatGptUrl: secure && `https://127.0.0.1:${await listenOnLoopback(secure)}/backend-api`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      await Promise.all([closeServer(plain), secure && closeServer(secure)]);
    },
  };
}

function turnAway(socket: Duplex, status: string): void {
  socket
    .on("error", () => {})
    .end(`HTTP/1.1 ${status}\r\nContent-Length: 0\r\n\r\n`, () => socket.destroy());
}
