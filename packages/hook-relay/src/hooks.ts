/** A tool call, as Codex names it: `Bash`, `apply_patch`, `mcp__server__tool`, and so on. */
export interface ToolUse {
  toolName: string;
  /** For `Bash` and `apply_patch`, `{ command }`. */
  input: Record<string, unknown>;
  cwd: string;
  /** The calling thread, which may be a sub-agent's. */
  threadId: string;
}

export interface HookContext {
  /** Aborts when Codex stops waiting, as on an interrupt, or the relay closes. */
  signal: AbortSignal;
}

/** Returning nothing is having no opinion. */
type Hook<Event, Verdict> = (
  event: Event,
  context: HookContext,
) => Verdict | void | Promise<Verdict | void>;

/** Only the hooks that are given are installed. One that throws or returns anything else refuses. */
export interface RelayHooks {
  /** Before a tool runs. `deny` gives the model the reason; `input` replaces the arguments. */
  preToolUse?:
    | Hook<ToolUse & { callId: string }, { deny: string } | { input: Record<string, unknown> }>
    | undefined;
  /** Before a tool's result reaches the model. `replace` becomes the whole result. */
  postToolUse?: Hook<ToolUse & { callId: string; text: string }, { replace: string }> | undefined;
  /** When Codex is about to seek an approval. With no opinion, it goes on to seek it. */
  permissionRequest?: Hook<ToolUse, { allow: true } | { deny: string }> | undefined;
  /** When the model has given its answer. `revise` sends it back; a failure here lets it stand. */
  stop?: Hook<{ text: string; turnId: string; revisions: number }, { revise: string }> | undefined;
  /** After a compaction, before the model is next called. `context` is added to the conversation. */
  afterCompaction?: Hook<object, { context: string }> | undefined;
}

export type HookName = keyof RelayHooks;

export interface Installation extends RelayHooks {
  /** No hook sees the provider's own web search, so beside a tool hook it is off unless this is set. */
  keepWebSearch?: boolean | undefined;
  /**
   * Names one thread under one config. A thread that Codex has kept loaded from an install with the
   * same key, as it does for a half-open socket, then passes the proof and calls these hooks.
   */
  key?: string | undefined;
}
