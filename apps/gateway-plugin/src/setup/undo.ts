import { existsSync, rmSync } from "node:fs";
import { messageOf } from "@codex-harness/client";
import { PLUGIN_ID } from "../identity.ts";
import { loadBackup, readIfThere, restore, writePrivately } from "./backup.ts";
import type { Places } from "./places.ts";
import type { Plan } from "./plan.ts";
import { run } from "./programs.ts";
import { readWrittenConfig } from "./written-config.ts";

const KEPT = ".before-undo";

export function planUndo(places: Places): Plan {
  if (!existsSync(places.backup)) throw new Error(`Nothing to undo: there is no ${places.backup}.`);
  const { files, hadPlugin } = loadBackup(places.backup);
  const changed = Object.keys(files).filter((path) => readIfThere(path) !== files[path]);
  // Left installed, the plugin would load beside the official one and contest its harness id.
  const uninstalls = !hadPlugin && existsSync(places.plugin);
  return {
    sections: {
      "Undoing will": [
        ...(uninstalls ? [`uninstall "${PLUGIN_ID}"`] : []),
        ...changed.map(
          (path) => `restore ${path} as it was before set-up, and keep today's as ${path}${KEPT}`,
        ),
        `leave Codex and the record of your sessions in ${places.folder}`,
      ],
    },
    async apply(signal) {
      for (const path of changed) {
        const text = readIfThere(path);
        if (text !== undefined) writePrivately(path + KEPT, text);
      }
      try {
        if (uninstalls) await uninstall(places, signal);
      } catch (cause) {
        // A broken config makes it fail, and is a likely reason to undo.
        const next = "The config is restored. Run --undo again to remove the plugin.";
        throw new Error(`${messageOf(cause)}\n${next}`, { cause });
      } finally {
        restore(files);
      }
      rmSync(places.backup);
      return 'Undone. Restart the gateway: "openclaw gateway restart".';
    },
  };
}

async function uninstall(places: Places, signal: AbortSignal): Promise<void> {
  // OpenClaw 2026.9.6 cannot uninstall through an `$include`, and asks for it to be removed first.
  // The caller puts it back, with the rest of the backup.
  const { config, files } = readWrittenConfig(places.config);
  if (Object.keys(files).length > 1) writePrivately(places.config, JSON.stringify(config, null, 2));
  await run("openclaw", ["plugins", "uninstall", PLUGIN_ID, "--force"], { signal });
}
