/** How long Codex waits for one hook, which may be waiting for a person. Then it refuses the tool. */
export const HOOK_TIMEOUT_SECONDS = 24 * 60 * 60;

/** How long Codex tries to reach the relay when it loads a thread. Then the thread is refused. */
export const STARTUP_TIMEOUT_SECONDS = 10;

/** One request's body. The largest real one holds an image that the model looked at. */
export const MAX_BODY_BYTES = 32 * 1024 * 1024;

/** How much of a command's output is held back. What came before the last this much is dropped. */
export const HELD_OUTPUT_BYTES = 8 * 1024 * 1024;

/** How often one turn's answer can be sent back. The next answer stands. */
export const MAX_REVISIONS = 3;
