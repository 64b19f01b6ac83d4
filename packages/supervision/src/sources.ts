// It imports nothing, so that a host can name the sources without loading the rest.
export const SOURCES = ["cli", "vscode", "exec", "appServer", "subAgent", "unknown"] as const;
/** What started a thread. Codex says `vscode` of every app-server client; `client` tells them apart. */
export type Source = (typeof SOURCES)[number];
