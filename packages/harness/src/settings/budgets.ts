/** The harness's own clocks, in milliseconds. Those that a user can change are among the settings. */
export const TIME = {
  /** For another process to notice that we want its session. If it has not, the call fails as `busy`, and names it. */
  silentOwner: 8_000,
  /** After a host has died, a shared server can keep its subscriptions for 30 s, and ignores a new config until then. */
  deadSubscriber: 35_000,
  /** For another session to give up a thread that is being resumed. If it is still at work then, the resume fails as `busy`. */
  otherSession: 5_000,
  /** For one step of a context engine, which may call a model of its own. Then the turn goes on without it. */
  engineStep: 60_000,
  /** A session's thread stays loaded this long after a turn. Then it is unloaded, and the session's lease ends. */
  idleThread: 5 * 60_000,
  /** The same for a thread with a command still running, which ends with it. */
  idleThreadWithCommands: 30 * 60_000,
  /** A server with no thread stays this long, so that one started for a command serves the turn that follows. */
  idleServer: 60_000,
} as const;

export const RETRY_DELAYS = {
  /** A server can take a moment to let go of a dead host's thread, and until then ignores a new config. */
  ignoredConfig: [100, 300, 600, 1200],
} as const;

export const LIMITS = {
  /** Each idle thread has its own set of MCP servers. Past this many, the one idle longest is unloaded. */
  idleThreads: 16,
  /** Messages in one inbox, or turns in line for one session. One more is refused with `limit`. */
  queuedMessages: 1_000,
  /** How often a message that never reached the model is sent again. */
  resends: 2,
  /** Past this many sessions, the one idle longest may be given its set-up's notices again. */
  sessionsWithNotices: 1_000,
} as const;
