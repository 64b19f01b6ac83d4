import { dirname, join } from "node:path";
import { PLUGIN_ID } from "../identity.ts";
import { run } from "./programs.ts";

export interface Places {
  config: string;
  /** Our own state, where the plugin looks for Codex. */
  folder: string;
  /** Where the gateway installs the plugin. */
  plugin: string;
  backup: string;
}

/** Asks the gateway's CLI, which knows every variable that moves them. */
export async function findPlaces(): Promise<Places> {
  const { OPENCLAW_CONFIG_PATH: moved, ...env } = process.env;
  const config = await configPath(process.env);
  // The CLI does not print its state folder, but an unmoved config lies in it.
  const state = dirname(moved ? await configPath(env) : config);
  const folder = join(state, PLUGIN_ID);
  return {
    config,
    folder,
    plugin: join(state, "extensions", PLUGIN_ID),
    backup: join(folder, "config-before-setup.json"),
  };
}

async function configPath(env: NodeJS.ProcessEnv): Promise<string> {
  return JSON.parse(await run("openclaw", ["config", "file", "--json"], { env })).path;
}
