import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { CodexError, messageOf } from "@codex-harness/client";
import { agentHome, loadSettings } from "../config.ts";
import { EXIT } from "../exit.ts";
import { stopOnSignals } from "../signals.ts";
import type { Flags } from "../set-up.ts";
import { jsonLine, print } from "../stdout.ts";

/** Runs `codex login` with the Codex and the home that turns would use. */
export async function login(args: string[], flags: Flags): Promise<number> {
  const { url, command = "codex", homeScope } = (await loadSettings(flags)).appServer;
  if (url)
    throw new CodexError(
      "invalid",
      "appServer.url names a Codex that runs elsewhere. Run codex login on its machine.",
    );
  const home = homeScope === "agent" ? agentHome() : process.env.CODEX_HOME;
  // Codex refuses a home that does not exist.
  if (home) mkdirSync(home, { recursive: true, mode: 0o700 });

  const child = spawn(command, ["login", ...args], {
    stdio: ["inherit", flags.json ? process.stderr : "inherit", "inherit"],
    env: { ...process.env, CODEX_HOME: home },
  });
  stopOnSignals(() => child.kill());
  const [code] = await once(child, "exit").catch((error: unknown) => {
    throw new Error(`Cannot run ${command}: ${messageOf(error)}. Check appServer.command.`);
  });
  const status = code === 0 ? "completed" : code === null ? "interrupted" : "failed";
  if (flags.json) await print(jsonLine({ status }));
  return code === EXIT.usage ? code : EXIT[status];
}
