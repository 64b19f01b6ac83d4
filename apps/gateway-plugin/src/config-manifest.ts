// What the manifest says about our settings. The gateway reads it without running our code.
import { settingsSchema } from "@codex-harness/harness";

interface Field {
  description?: string;
  properties?: Record<string, Field>;
}

interface UiHint {
  label: string;
  help?: string;
  sensitive?: true;
}

const SECRETS = ["appServer.authToken", "appServer.headers"];

/** For the keys that do not read well as words. */
const LABELS: Record<string, string> = {
  args: "Arguments",
  url: "URL",
  clearEnv: "Variables kept from Codex",
  passEnv: "Variables passed to the shell",
  discovery: "Model discovery",
  quietMs: "Quiet period (ms)",
  codexDynamicToolsLoading: "Loading of the gateway's tools",
  codexDynamicToolsExclude: "Gateway tools to leave out",
};

export function configManifest(): { configSchema: object; uiHints: Record<string, UiHint> } {
  const { $schema: _, ...configSchema } = settingsSchema.toJSONSchema({
    io: "input",
    target: "draft-7",
  });
  return {
    configSchema,
    uiHints: {
      ...Object.fromEntries(hintsOf(configSchema as Field)),
      // The gateway masks strings by their own path, whatever their parent's hint says.
      "appServer.headers.*": { label: "Header value", sensitive: true },
      "supervision.remotes.*.authToken": { label: "Auth token", sensitive: true },
      "supervision.remotes.*.headers.*": { label: "Header value", sensitive: true },
    },
  };
}

function hintsOf({ properties = {} }: Field, prefix = ""): [string, UiHint][] {
  return Object.entries(properties).flatMap(([key, field]): [string, UiHint][] => {
    const path = prefix + key;
    const hint: UiHint = { label: LABELS[key] ?? inWords(key) };
    if (field.description) hint.help = field.description;
    if (SECRETS.includes(path)) hint.sensitive = true;
    return [[path, hint], ...hintsOf(field, `${path}.`)];
  });
}

function inWords(key: string): string {
  return key
    .replace(/Ms$/, " (ms)")
    .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/^./, (first) => first.toUpperCase());
}
