// The manifest's `id` is the one place that names the plugin. Its command follows from it.
import manifest from "../openclaw.plugin.json" with { type: "json" };

export const PLUGIN_ID: string = manifest.id;
export const OFFICIAL_PLUGIN_ID = "codex";

// The gateway keeps `/codex` for a bundled plugin that has the official one's id.
const inOfficialPlace = PLUGIN_ID === OFFICIAL_PLUGIN_ID;

export const COMMAND_NAME: string = inOfficialPlace ? "codex" : "cx";
export const COMMAND_OWNERSHIP: "plugin" | "reserved" = inOfficialPlace ? "reserved" : "plugin";
