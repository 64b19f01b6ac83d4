import { join, resolve } from "node:path";
import { checkNamespace } from "@codex-harness/host-tools";
import { openSessions } from "@codex-harness/sessions";
import { openTrajectories } from "@codex-harness/trajectory";
import { openTranscripts, type Transcripts } from "@codex-harness/transcript-mirror";
import * as z from "zod";
import { Harness, type HarnessParts } from "./harness.ts";
import type { ThreadDetails } from "./session/details.ts";
import { parseOrRefuse } from "./settings/parse.ts";
import { resolveSettings } from "./settings/resolve.ts";
import type { settingsSchema } from "./settings/schema.ts";

export interface OpenHarnessOptions extends Pick<HarnessParts, "toolNamespace"> {
  /** The folder for sessions, transcripts and trajectories. It is created if it is missing, and no turn's sandbox can write it. */
  state: string;
  /** The settings, as in a config file. By default the mode is `ask`, and Codex uses the user's own home and login. */
  settings?: z.input<typeof settingsSchema> | undefined;
}

// It is strict, since a setting that was put beside `state` would otherwise be ignored in silence.
const optionsSchema = z.strictObject({
  state: z.string().min(1),
  settings: z.unknown().optional(),
  toolNamespace: z.string().optional(),
});

/** Opens a harness that keeps all of its state in one folder, and closes that state when it is closed. */
export function openHarness(options: OpenHarnessOptions): Harness & { transcripts: Transcripts } {
  parseOrRefuse(optionsSchema, options, "openHarness");
  if (options.toolNamespace !== undefined) checkNamespace(options.toolNamespace);
  const settings = resolveSettings(options.settings, {
    source: "settings",
    env: {},
    envPrefix: "",
    defaults: { mode: "ask", homeScope: "user" },
  });
  for (const warning of settings.warnings) process.emitWarning(warning);
  const folder = resolve(options.state);
  using stores = new DisposableStack();
  const sessions = stores.use(openSessions<ThreadDetails>(folder));
  const transcripts = stores.use(openTranscripts(join(folder, "transcripts.sqlite")));
  const trajectories = stores.use(openTrajectories(join(folder, "trajectories")));
  const parts = { settings, sessions, trajectories, toolNamespace: options.toolNamespace };
  const harness = new Harness(parts, { folder, transcripts, stores });
  return Object.assign(harness, { transcripts });
}
