// The least of MCP over HTTP that Codex needs to call one tool. The MCP SDK would cost 98 packages.
import { hash } from "node:crypto";
import { once } from "node:events";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { MAX_BODY_BYTES } from "./budgets.ts";

/** What the bearer of one token is served. */
export interface McpService {
  /** As `tools/list` gives them. */
  tools: object[];
  /** Resolves with the result of `tools/call`. */
  call(
    args: Record<string, unknown>,
    caller: { threadId: string; callId: string; signal: AbortSignal },
  ): Promise<object>;
}

interface Call {
  id?: number | string;
  method?: string;
  params?: {
    protocolVersion?: string;
    arguments?: Record<string, unknown>;
    _meta?: { threadId?: string; callId?: string };
  };
}

export class RelayServer {
  /** By the digest of the `Authorization` header, so that a lookup's time says nothing of a token. */
  readonly #services: Map<string, McpService> = new Map();
  #http: Server | undefined;

  /** Resolves with the port. The relay keeps no process alive: the Codex that calls it does that. */
  async listen(host: string, port: number): Promise<number> {
    // With no time-out on idle connections, Codex never reuses one just as we close it.
    // Importing the module would load all of `fetch` with it, 25 ms for every program that has a relay.
    this.#http ??= process
      .getBuiltinModule("node:http")
      .createServer({ noDelay: true, keepAliveTimeout: 0 }, (request, response) => {
        this.#serve(request, response).catch(() => response.destroy());
      });
    await once(this.#http.listen(port, host).unref(), "listening");
    return (this.#http.address() as AddressInfo).port;
  }

  /** Serves `service` to the bearer of `token`, until the function returned is called. */
  add(token: string, service: McpService): () => void {
    const key = hash("sha256", `Bearer ${token}`);
    this.#services.set(key, service);
    return () => {
      if (this.#services.get(key) === service) this.#services.delete(key);
    };
  }

  async close(): Promise<void> {
    const http = this.#http;
    if (http) await new Promise((resolve) => http.close(resolve).closeAllConnections());
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refuse = (status: number, reason: string): void =>
      void response.writeHead(status, { connection: "close" }).end(`${reason}\n`);
    const service = this.#services.get(hash("sha256", request.headers.authorization ?? ""));
    if (!service) return refuse(401, "A valid bearer token is needed.");
    if (request.method !== "POST") return refuse(405, "Only POST is served.");
    const body = await readBody(request);
    if (!body) return refuse(413, `The body is over ${MAX_BODY_BYTES} bytes.`);
    const call = parseCall(body);
    if (!call) return refuse(400, "The body is not a JSON-RPC message.");
    if (call.id === undefined) return void response.writeHead(202).end();

    const hungUp = new AbortController();
    response.on("close", () => response.writableEnded || hungUp.abort());
    const result = await resultOf(call, service, hungUp.signal);
    const outcome = result ? { result } : { error: { code: -32601, message: "Method not found" } };
    response
      .setHeader("content-type", "application/json")
      .end(wellFormedJson({ jsonrpc: "2.0", id: call.id, ...outcome }));
  }
}

async function resultOf(
  { method, params }: Call,
  service: McpService,
  signal: AbortSignal,
): Promise<object | undefined> {
  switch (method) {
    case "initialize":
      return {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "hook-relay", version: "0" },
      };
    case "tools/list":
      return { tools: service.tools };
    case "tools/call": {
      const { threadId = "", callId = "" } = params?._meta ?? {};
      return service.call(params?.arguments ?? {}, { threadId, callId, signal });
    }
    default:
      return undefined;
  }
}

/** Resolves with nothing as soon as the body is known to be too large. */
async function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) return undefined;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    if ((size += chunk.length) > MAX_BODY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function parseCall(body: Buffer): Call | undefined {
  try {
    const call: Call = JSON.parse(body.toString());
    return typeof call.method === "string" ? call : undefined;
  } catch {
    return undefined;
  }
}

/** Codex cannot parse half a surrogate pair. */
export function wellFormedJson(value: object): string {
  return JSON.stringify(value, (_, leaf) =>
    typeof leaf === "string" ? leaf.toWellFormed() : leaf,
  );
}
