// Codex reports problems with its set-up before anyone can listen, and mostly names no thread.
import type { ServerNotification } from "@codex-harness/protocol";
import { callListener } from "../async.ts";

export interface CodexWarning {
  /** `rules`: no command rule is in force. `bubblewrap`: Codex uses its bundled copy, and nothing is lost. */
  kind: "rules" | "bubblewrap" | "mcp" | "other";
  /** Codex repeats some warnings in other forms, always with the same summary. */
  summary: string;
  /** The summary with its details. */
  message: string;
  /** The file at fault, on the server's machine. */
  path?: string | undefined;
}

/** No real set-up has this many, and a server that keeps inventing them must not fill our memory. */
const MOST_WARNINGS = 200;

/** Warnings in the order that they came, each once. */
export class WarningList {
  readonly #bySummary: Map<string, CodexWarning> = new Map();
  readonly #listeners: Set<(warning: CodexWarning) => void> = new Set();

  get all(): CodexWarning[] {
    return [...this.#bySummary.values()];
  }

  add(warning: CodexWarning): void {
    // Every broken rules file has the same summary.
    const key = warning.kind === "rules" ? warning.message : warning.summary;
    if (this.#bySummary.has(key) || this.#bySummary.size >= MOST_WARNINGS) return;
    this.#bySummary.set(key, warning);
    for (const listener of this.#listeners) callListener(listener, warning);
  }

  /** Calls `listener` with those so far, and with each new one until the function returned is called. */
  watch(listener: (warning: CodexWarning) => void): () => void {
    for (const warning of this.#bySummary.values()) callListener(listener, warning);
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}

/** Sorts one connection's warnings into those of the server and those of each thread. */
export class Warnings {
  /** What Codex said before any thread was opened. */
  readonly ofServer: WarningList = new WarningList();
  readonly #opening: Set<{ threadId: string | undefined; warning: CodexWarning }[]> = new Set();
  /** `isLoading` lasts until the first turn starts. After that, a thread's `warning` is about a turn. */
  readonly #threads: Map<string, { list: WarningList; isLoading: boolean }> = new Map();
  #hasOpenedThread: boolean = false;

  see(notification: ServerNotification): void {
    if (notification.method === "turn/started") {
      const thread = this.#threads.get(notification.params.threadId);
      if (thread) thread.isLoading = false;
    }
    const warning = warningOf(notification);
    if (!warning) return;
    const { threadId } = notification.params as { threadId?: string | null };
    for (const seen of this.#opening) seen.push({ threadId: threadId ?? undefined, warning });
    if (threadId) {
      const thread = this.#threads.get(threadId);
      if (thread?.isLoading || notification.method !== "warning") thread?.list.add(warning);
    } else if (!this.#hasOpenedThread) this.ofServer.add(warning);
    // One that names no thread may trail the answer to the request that caused it.
    else if (this.#opening.size === 0) {
      const loading = [...this.#threads.values()].filter(({ isLoading }) => isLoading);
      for (const { list } of loading.length > 0 ? loading : this.#threads.values())
        list.add(warning);
    }
  }

  /** Gives the thread that `open` loads the server's warnings, and all that come meanwhile. */
  async during<Opened extends { thread: { id: string } }>(
    open: () => Promise<Opened>,
  ): Promise<[Opened, WarningList]> {
    const seen: { threadId: string | undefined; warning: CodexWarning }[] = [];
    this.#hasOpenedThread = true;
    this.#opening.add(seen);
    try {
      const opened = await open();
      const list = new WarningList();
      for (const warning of this.ofServer.all) list.add(warning);
      for (const { threadId = opened.thread.id, warning } of seen)
        if (threadId === opened.thread.id) list.add(warning);
      this.#threads.set(opened.thread.id, { list, isLoading: true });
      return [opened, list];
    } finally {
      this.#opening.delete(seen);
    }
  }

  forget(threadId: string): void {
    this.#threads.delete(threadId);
  }
}

function warningOf({ method, params }: ServerNotification): CodexWarning | undefined {
  switch (method) {
    case "configWarning":
      // This one is about the folder that the server was started in, which need be no thread's.
      if (params.summary.startsWith("Project-local config")) return undefined;
      return { ...described(params.summary, params.details), path: params.path ?? undefined };
    case "deprecationNotice":
      return described(params.summary, params.details);
    case "warning":
      // This one is about the caller's own choice of a model, and not about the set-up.
      return params.message.startsWith("This session was recorded with model")
        ? undefined
        : described(params.message);
    case "windows/worldWritableWarning":
      return described(
        "Codex's sandbox cannot protect folders that everyone may write.",
        params.samplePaths.join("\n"),
      );
    case "mcpServer/startupStatus/updated": {
      if (params.status !== "failed") return undefined;
      const summary = `The MCP server "${params.name}" did not start, so its tools are missing.`;
      return { ...described(summary, params.error), kind: "mcp" };
    }
    default:
      return undefined;
  }
}

// Codex gives these warnings no code.
function described(summary: string, details?: string | null): CodexWarning {
  const message = details ? `${summary} ${details.trim()}` : summary;
  if (summary.startsWith("Error parsing rules")) return { kind: "rules", summary, message };
  if (/could not find (system )?(bubblewrap|bwrap)/i.test(summary))
    return { kind: "bubblewrap", summary, message };
  return { kind: "other", summary, message };
}
