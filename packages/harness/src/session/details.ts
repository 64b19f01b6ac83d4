import type { ToolDigests } from "@codex-harness/host-tools";
import type { Binding } from "@codex-harness/sessions";
import type { Branch } from "@codex-harness/supervision";
import type { MirrorState } from "@codex-harness/transcript-mirror";
import type { SentInstructions } from "../prompt/build-prompt.ts";

/** What is stored beside a session's thread id. Later releases must read every field. */
export interface ThreadDetails extends MirrorState, ThreadHealth {
  generation?: string | undefined;
  cwd: string;
  /** The last model that the session asked for by name. */
  model?: string | undefined;
  /** The model that Codex chose, when nobody named one. */
  defaultModel?: string | undefined;
  modelProvider: string;
  /** The tools that the thread was started with. */
  tools: ToolDigests;
  /** The thread was started without the dispatcher, and is given it as an MCP server. */
  needsToolServer?: boolean | undefined;
  /** Whether any tool was declared for the model to find by search. */
  searchable: boolean;
  /** The session has changed to a model that has no such search. */
  cannotSearch?: boolean | undefined;
  /** The thread was started from an earlier conversation. */
  wasGivenHistory?: boolean | undefined;
  /** Made when the thread started, so that its hooks have one address each time that it is loaded alike. */
  hookKey?: string | undefined;
  /** The session has left this thread. Its next turn starts another. */
  detached?: boolean | undefined;
  /** The instructions that the thread has been sent. */
  told?: SentInstructions | undefined;
  /** The context engine's epoch that the thread was started from. */
  epoch?: string | undefined;
  /** The session continues another client's thread. */
  branch?: Branch | undefined;
}

/** What is stored with a thread so that a cure can be chosen. Later releases must read every field. */
export interface ThreadHealth {
  /** The model of the last turn that was answered. */
  lastModel?: string | undefined;
  /** The model that failed the last turn, if one did. */
  failedModel?: string | undefined;
  /** A digest of the last failure, and how many turns in a row it has ended. Each next cure leaves more out. */
  repeatedFailure?: { cause: string; count: number } | undefined;
  /** How many messages in a row the provider has refused on its policy. */
  policyRefusals?: number | undefined;
}

export type ThreadBinding = Binding<ThreadDetails>;
