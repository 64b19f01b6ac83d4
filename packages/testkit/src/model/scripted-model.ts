import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { closeServer, listenOnLoopback } from "../loopback.ts";
import { Reply, type Step } from "./reply.ts";
import { type Caller, type ModelRequest, readRequest } from "./request.ts";

/** A one-pixel PNG in base64: what the scripted model draws, and a handy image for tests. */
export const PIXEL_PNG: string =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

export interface ScriptedModel extends AsyncDisposable {
  /** The base URL, ending in `/v1`. */
  readonly url: string;
  /** Every request so far, oldest first. */
  readonly requests: ModelRequest[];
  /** Queues steps for the main thread, one for each request. */
  script(...steps: Step[]): void;
  scriptFor(caller: Caller, ...steps: Step[]): void;
  /** Plays this step whenever a script has run out. Without one, the request fails. */
  otherwise(step: Step): void;
  /** Resolves with the next request to arrive. */
  nextRequest(): Promise<ModelRequest>;
  close(): Promise<void>;
}

/** Serves a Responses API on loopback that plays a script in place of a model. */
export async function startScriptedModel(script: Step[] = []): Promise<ScriptedModel> {
  const scripts: Partial<Record<Caller, Step[]>> = { main: [...script] };
  const requests: ModelRequest[] = [];
  const arrivals = new EventEmitter();
  let fallback: Step = ({ request }) => {
    throw new Error(`The script has no step left for the "${request.caller}" caller.`);
  };

  async function respond(incoming: IncomingMessage, http: ServerResponse): Promise<void> {
    const request = await readRequest(incoming);
    const reply = new Reply(request, http);
    requests.push(request);
    arrivals.emit("request", request);
    try {
      await reply.play(scripts[request.caller]?.shift() ?? fallback);
      reply.complete();
    } catch (error) {
      reply.reject(400, { message: `Scripted model: ${String(error)}` });
    }
  }

  const server = createServer({ noDelay: true }, (incoming, http) => {
    if (incoming.url?.endsWith("/responses")) respond(incoming, http).catch(() => http.destroy());
    else if (incoming.url?.endsWith("/images/generations")) {
      http.end(JSON.stringify({ created: 0, data: [{ b64_json: PIXEL_PNG }] }));
    } else http.writeHead(404).end();
  });
  // The built-in provider tries a WebSocket first; this status sends it straight to HTTP.
  server.on("upgrade", (_, socket) => {
    socket.on("error", () => {}).end("HTTP/1.1 426 Upgrade Required\r\nContent-Length: 0\r\n\r\n");
  });
  const port = await listenOnLoopback(server);

  const scriptFor = (caller: Caller, ...steps: Step[]): void =>
    void (scripts[caller] ??= []).push(...steps);
  const close = (): Promise<void> => closeServer(server);
  return {
    url: `http://127.0.0.1:${port}/v1`,
    requests,
    script: (...steps) => scriptFor("main", ...steps),
    scriptFor,
    otherwise: (step) => void (fallback = step),
    nextRequest: async () => (await once(arrivals, "request"))[0],
    close,
    [Symbol.asyncDispose]: close,
  };
}
