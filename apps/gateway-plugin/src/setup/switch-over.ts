import { existsSync, mkdtempDisposableSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "@codex-harness/client";
import { OFFICIAL_PLUGIN_ID, PLUGIN_ID } from "../identity.ts";
import { restore, saveBackup, writePrivately } from "./backup.ts";
import { carryOver } from "./carry-over.ts";
import { changedDefaults } from "./changed-defaults.ts";
import { installCodex, PINNED_CODEX } from "./install-codex.ts";
import type { Places } from "./places.ts";
import type { Plan } from "./plan.ts";
import { run } from "./programs.ts";
import { readWrittenConfig, type Table, tableAt } from "./written-config.ts";

/** The gateway compacts at this size only for the official plugin. */
const BYTE_CAP = "agents.defaults.compaction.maxActiveTranscriptBytes";

/** `source` is the folder of the package to install, which is the one that is running. */
export function planSwitch(places: Places, source: string): Plan {
  if (!existsSync(places.config)) {
    throw new Error(`No gateway config at ${places.config}. Run "openclaw onboard" first.`);
  }
  const { config } = readWrittenConfig(places.config);
  const settingsOf = (id: string): Table => tableAt(config, "plugins", "entries", id, "config");
  const ours = settingsOf(PLUGIN_ID);
  // Settings that are ours already were chosen later than the official plugin's.
  const configured = Object.keys(ours).length > 0;
  const { settings, carried, left } = carryOver(configured ? {} : settingsOf(OFFICIAL_PLUGIN_ID));
  const capped = "maxActiveTranscriptBytes" in tableAt(config, "agents", "defaults", "compaction");
  return {
    sections: {
      "Set-up will": [
        existsSync(places.backup)
          ? `keep the first backup, ${places.backup}`
          : `back up ${places.config} to ${places.backup}`,
        `disable the official plugin, "${OFFICIAL_PLUGIN_ID}", and keep its settings`,
        ...(capped ? [`unset ${BYTE_CAP}, past which the gateway would fail our turns`] : []),
        `install ${PINNED_CODEX} in ${places.folder}, unless it is there`,
        `install and enable "${PLUGIN_ID}", and agree for you to the capabilities that it declares to OpenClaw`,
        ...(configured ? [`keep the settings that "${PLUGIN_ID}" has`] : []),
        "have openclaw write the config, which drops the comments of a file that it changes",
      ],
      "Defaults that change": changedDefaults(configured ? ours : settings),
      "Settings carried over": carried,
      "Settings not carried over": left,
    },
    async apply(signal) {
      await withRollback(places, async () => {
        if (capped) await run("openclaw", ["config", "unset", BYTE_CAP], { signal });
        await install(places, source, settings, signal);
      });
      return 'Done. Restart the gateway: "openclaw gateway restart". To go back, run this with --undo.';
    },
  };
}

async function withRollback(places: Places, change: () => Promise<void>): Promise<void> {
  const { files } = readWrittenConfig(places.config);
  const first = !existsSync(places.backup);
  const hadPlugin = existsSync(places.plugin);
  if (first) saveBackup(places.backup, { files, hadPlugin });
  try {
    await change();
  } catch (cause) {
    restore(files);
    const halfInstalled = !hadPlugin && existsSync(places.plugin);
    // Unless undoing needs it, since it would be out of date by the next try.
    if (first && !halfInstalled) rmSync(places.backup);
    const next = halfInstalled
      ? " Run set-up again to finish, or with --undo to remove the plugin."
      : "";
    throw new Error(`${messageOf(cause)}\nThe config is as it was.${next}`, { cause });
  }
}

async function install(
  { folder, plugin }: Places,
  source: string,
  settings: Table,
  signal: AbortSignal,
): Promise<void> {
  using scratch = mkdtempDisposableSync(join(tmpdir(), "codex-harness-setup-"));
  const ourSwitch = `plugins.entries.${PLUGIN_ID}.enabled`;
  const installed = existsSync(plugin);
  const edits: { path: string; value: unknown }[] = [
    // Before any install, or the gateway downloads the official plugin along with ours.
    { path: `plugins.entries.${OFFICIAL_PLUGIN_ID}.enabled`, value: false },
    // OpenClaw takes a plugin that is enabled but missing for an unfinished upgrade, and would then
    // refuse to check or change its settings, even after the install.
    { path: ourSwitch, value: installed },
  ];
  // Before ours too, so that a running gateway never has it with looser settings than these.
  if (Object.keys(settings).length > 0) {
    edits.push({ path: `plugins.entries.${PLUGIN_ID}.config`, value: settings });
  }
  // In a file, since any user can read a command line.
  const batch = join(scratch.path, "edits.json");
  writePrivately(batch, JSON.stringify(edits));
  await run("openclaw", ["config", "set", "--batch-file", batch], { signal });

  await installCodex(folder, signal);

  // Given the folder itself, the gateway would copy a clone's modules too.
  const pack = ["pack", source, "--silent", "--ignore-scripts", "--pack-destination", scratch.path];
  const tarball = join(scratch.path, await run("npm", pack, { signal }));
  await run("openclaw", ["plugins", "install", tarball, "--force", "--accept-capabilities"], {
    signal,
  });
  if (!installed) await run("openclaw", ["config", "set", ourSwitch, "true"], { signal });
}
