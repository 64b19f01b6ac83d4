// It imports nothing, so that a host can list the commands without loading them.
export interface Command {
  name: string;
  /** As in `[filter]` or `<thread-id>`. A command has one at most, and checks it for itself. */
  argument?: string;
  summary: string;
  /**
   * `server`: it reads what all sessions share. `session`: it reads only its own session. `acts`: it
   * changes or sends something.
   */
  reach: "server" | "session" | "acts";
}

/** The commands that every host offers. A host with several users keeps all but `session` ones for its owner. */
export const COMMANDS = [
  {
    name: "status",
    summary: "show the connection, models, account, MCP servers and skills",
    reach: "server",
  },
  { name: "models", summary: "list the models", reach: "server" },
  { name: "account", summary: "show the login and its rate limits", reach: "server" },
  { name: "mcp", summary: "list the MCP servers and their tools", reach: "server" },
  { name: "skills", summary: "list Codex's skills", reach: "server" },
  {
    name: "threads",
    argument: "[filter]",
    summary: "list Codex's recent threads",
    reach: "server",
  },
  { name: "binding", summary: "show the session's thread", reach: "session" },
  {
    name: "trace",
    argument: "[turns]",
    summary: "show where the session's time and tokens went",
    reach: "session",
  },
  {
    name: "resume",
    argument: "<thread-id>",
    summary: "continue that thread in the session",
    reach: "acts",
  },
  {
    name: "detach",
    summary: "leave the thread; the next one starts from the session's history",
    reach: "acts",
  },
  { name: "reset", summary: "start the session afresh", reach: "acts" },
  {
    name: "rewind",
    argument: "[turns]",
    summary: "drop the last turn, or the last few",
    reach: "acts",
  },
  { name: "compact", summary: "compact the session's thread now", reach: "acts" },
  {
    name: "review",
    argument: "[instructions]",
    summary: "have Codex review the uncommitted changes, or what you say",
    reach: "acts",
  },
  {
    name: "diagnostics",
    argument: "[note]",
    summary: "send the thread to OpenAI as feedback, after asking",
    reach: "acts",
  },
] as const satisfies readonly Command[];

export type CommandName = (typeof COMMANDS)[number]["name"];
