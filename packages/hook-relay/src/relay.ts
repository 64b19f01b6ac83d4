import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { addAbortListener } from "node:events";
import { type Codex, CodexError, isLost, messageOf, type Thread } from "@codex-harness/client";
import { usableTool } from "@codex-harness/client/internal";
import { createReceiver } from "./dispatch.ts";
import type { HookName, Installation, RelayHooks } from "./hooks.ts";
import { Proof, requireFailClosed, requirePosixShell, unreachable } from "./proof.ts";
import {
  notServed,
  requireServed,
  type ServedTool,
  toolConfig,
  toolService,
} from "./served-tool.ts";
import { type McpService, RelayServer } from "./server.ts";
import { type Endpoint, EVENTS, threadConfig } from "./thread-config.ts";

export interface RelayOptions {
  /** How Codex reaches the relay, if not at the address that it listens on. */
  url?: string | undefined;
  /** `HOST:PORT`. By default loopback, on the port of `url` or else any free one. */
  listen?: string | undefined;
}

type OpenThread = (config: Record<string, unknown>) => Promise<Thread>;

/** One of the MCP servers that the relay is to a thread. */
interface Offer {
  server: string;
  key: string;
  service: McpService;
  config(endpoint: Endpoint): Record<string, unknown>;
  prove(threadId: string, endpoint: Endpoint): Promise<void>;
  /** The error for a thread that did not open because Codex could not reach the server. */
  unreachable(endpoint: Endpoint, cause: unknown): CodexError;
}

export interface HookRelay extends AsyncDisposable {
  /**
   * Opens a thread under `hooks`, which hold for it and its sub-agents until it is closed. `open`
   * must start or resume it with the `config` given. Unless the hooks are then proved to be
   * installed, the thread is closed and this rejects with the kind `policy`.
   */
  install(codex: Codex, hooks: Installation, open: OpenThread): Promise<Thread>;
  /**
   * Opens a thread, as `install` does, with one of the caller's tools as the MCP server `server`.
   * That is the only way to give a tool to a thread that has started. Unless Codex then reaches the
   * tool, the thread is closed and this rejects with the kind `unsupported`.
   */
  serveTool(codex: Codex, served: ServedTool, open: OpenThread): Promise<Thread>;
  /** From here on, Codex refuses every tool call of a thread that had hooks. */
  close(): Promise<void>;
}

/** Nothing listens until the first thread with a hook is opened. */
export function createHookRelay(options: RelayOptions = {}): HookRelay {
  const server = new RelayServer();
  // Unguessable, so that no repository's config can add to this server's settings.
  const name = `hooks_${randomBytes(8).toString("hex")}`;
  const secret = randomBytes(32);
  let listening: Promise<string> | undefined;
  let closed = false;

  async function install(
    codex: Codex,
    { keepWebSearch = false, key = randomUUID(), ...hooks }: Installation,
    open: OpenThread,
  ): Promise<Thread> {
    const names = installedNames(hooks);
    if (names.length === 0) return open({});
    requireFailClosed(codex);
    if (hooks.postToolUse) requirePosixShell(codex);
    const { platformFamily } = codex;
    const proof = new Proof();
    return openWith(codex, open, {
      server: name,
      key,
      service: proof.around(createReceiver(hooks)),
      config: (endpoint) => threadConfig(names, endpoint, { keepWebSearch, platformFamily }),
      prove: (threadId, endpoint) => proof.check(codex, threadId, names, endpoint),
      unreachable,
    });
  }

  async function serveTool(codex: Codex, served: ServedTool, open: OpenThread): Promise<Thread> {
    return openWith(codex, open, {
      server: served.server,
      key: served.key ?? randomUUID(),
      service: toolService(usableTool(served.tool)),
      config: (endpoint) => toolConfig(served.tool, endpoint),
      prove: (threadId, endpoint) => requireServed(codex, threadId, served.tool, endpoint),
      unreachable: notServed,
    });
  }

  async function openWith(codex: Codex, open: OpenThread, offer: Offer): Promise<Thread> {
    if (closed) throw new CodexError("policy", "The hook relay is closed. Create a new one.");
    const url = await (listening ??= listen(server, options)).catch((error: unknown) => {
      listening = undefined;
      throw error;
    });
    const digest = createHmac("sha256", secret)
      .update(`${offer.server} ${offer.key}`)
      .digest("base64url");
    // The client holds back the end of a delta that could start a secret, and few words end in a tilde.
    const token = `~${digest}`;
    const endpoint = { server: offer.server, url, token };
    const remove = server.add(token, offer.service);
    const disconnected = addAbortListener(codex.signal, remove);
    const uninstall = (): void => {
      remove();
      disconnected[Symbol.dispose]();
    };
    let thread: Thread | undefined;
    try {
      thread = await open(offer.config(endpoint));
      const { id } = thread;
      const prove = (): Promise<void> => offer.prove(id, endpoint);
      await prove();
      thread.afterReload(prove);
      void thread.closed.then(uninstall);
      return thread;
    } catch (error) {
      await thread?.close();
      uninstall();
      // Codex names the server that it could not start.
      throw !thread && !isLost(error) && messageOf(error).includes(offer.server)
        ? offer.unreachable(endpoint, error)
        : error;
    }
  }

  async function close(): Promise<void> {
    closed = true;
    await listening?.then(
      () => server.close(),
      () => {},
    );
  }
  return { install, serveTool, close, [Symbol.asyncDispose]: close };
}

function installedNames(hooks: RelayHooks): HookName[] {
  const unknown = Object.keys(hooks).find((hook) => !(hook in EVENTS));
  if (unknown)
    throw new CodexError(
      "invalid",
      `"${unknown}" is not a hook. Use ${Object.keys(EVENTS).join(", ")}.`,
    );
  // A result can be checked only if the command's output is first held back.
  return (Object.keys(EVENTS) as HookName[]).filter(
    (hook) => hooks[hook] ?? (hook === "preToolUse" && hooks.postToolUse),
  );
}

async function listen(
  server: RelayServer,
  { url, listen: address }: RelayOptions,
): Promise<string> {
  const wanted = address ?? `127.0.0.1:${(url && URL.parse(url)?.port) || 0}`;
  const [, host = "", port] = /^(.+):(\d+)$/.exec(wanted) ?? [];
  try {
    const actual = await server.listen(host.replace(/^\[|\]$/g, ""), Number(port));
    return url ?? `http://${host}:${actual}/mcp`;
  } catch (cause) {
    throw new CodexError(
      "policy",
      `The hook relay cannot listen on ${wanted}: ${messageOf(cause)}. Give "listen" a free HOST:PORT.`,
      { cause },
    );
  }
}
