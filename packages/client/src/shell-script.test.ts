import { runs, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { eventsOf, realCodex } from "../test/rig.ts";
import { shellScriptOf } from "./shell-script.ts";

test("a command is reported as the model wrote it, however Codex quotes it", async () => {
  const scripts = [
    "true",
    `echo 'a' "b" \\$c \`true\` ^!é`,
    "echo 'one\ntwo' | cat # it's \\ \"",
    "echo a\\\nb",
  ];
  const { start } = await realCodex({
    script: [...scripts.map((script) => runs(script)), says("Done")],
  });
  const events = await eventsOf((await start()).run("Go"), "tool");
  expect(events.filter(({ phase }) => phase === "start").map(({ input }) => input.command)).toEqual(
    scripts,
  );
});

test.each([
  "/tmp/bash -c ls",
  "/tmp/opt/homebrew/bin/bash -c ls",
  "/nix/store/../bin/bash -c ls",
  "/nix/store/a/../../../tmp/bin/bash -c ls",
  "/bin/bash --rcfile x -c ls",
  "/bin/bash -c ls extra",
  "/bin/bash -c 'unclosed",
])("%s stays whole", (command) => {
  expect(shellScriptOf(command)).toBe(command);
});

test.each([
  "/opt/homebrew/bin/bash -lc",
  "/usr/local/bin/zsh -c",
  "/opt/homebrew/Cellar/bash/5.2.37/bin/bash -lc",
  "/nix/store/0c9a2b-bash-interactive-5.2p37/bin/bash -lc",
  "/run/current-system/sw/bin/zsh -lc",
  "/Users/ann/.nix-profile/bin/zsh -lc",
  String.raw`"C:\\Program Files\\PowerShell\\7\\pwsh.exe" -NoProfile -Command`,
  String.raw`'C:\WINDOWS\System32\WindowsPowerShell\v1.0\powershell.exe' -Command`,
])("%s is unwrapped", (shell) => {
  expect(shellScriptOf(`${shell} 'ls -l'`)).toBe("ls -l");
});
