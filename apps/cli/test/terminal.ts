import { readFileSync } from "node:fs";
import { join } from "node:path";
import { spawn } from "@lydell/node-pty";
import xterm from "@xterm/headless";
import { expect, onTestFinished } from "vitest";
import { MAIN } from "./rig.ts";

// The shell outlives the CLI, to report its exit code and the modes that it left the terminal in.
const SHELL = `trap : INT; before=$(stty -g); echo "earlier output"
sh -c 'echo $$ > "$0"; exec "$@"' "$@"; code=$?
[ "$before" = "$(stty -g)" ] && modes=restored || modes=changed
echo "[exit $code, $modes]"; read _`;

/** The CLI in a real pseudo-terminal, seen through a terminal emulator. */
export function inTerminal({ cwd, env, root }, args, { columns = 80, rows = 24, ...more } = {}) {
  const pidFile = join(root, "cli.pid");
  const emulator = new xterm.Terminal({
    cols: columns,
    rows,
    allowProposedApi: true,
    scrollback: 10_000,
  });
  const pty = spawn("sh", ["-c", SHELL, "sh", pidFile, process.execPath, MAIN, ...args], {
    cwd,
    env: {
      ...env,
      ...(!more.colour && { NO_COLOR: "1" }),
      CODEX_HARNESS_SANDBOX: "read-only",
      ...more.env,
    },
    name: "xterm-256color",
    cols: columns,
    rows,
  });
  onTestFinished(() => pty.kill());
  let raw = "";
  pty.onData((data) => emulator.write(data, () => (raw += data)));
  emulator.onData((data) => pty.write(data));

  /** Every row, those that have scrolled away too. */
  function text() {
    const { active } = emulator.buffer;
    const lines = Array.from({ length: active.length }, (_, row) => active.getLine(row));
    return lines
      .map((line) => line.translateToString().trimEnd())
      .join("\n")
      .trimEnd();
  }
  async function shows(wanted) {
    await expect.poll(text, { timeout: 30_000, interval: 20 }).toMatch(wanted);
    return text();
  }
  return {
    text,
    shows,
    raw: () => raw,
    type: (keys) => pty.write(keys),
    pid: () => Number(readFileSync(pidFile, "utf8")),
    hangUp: () => pty.destroy(),
    resize(width) {
      emulator.resize(width, rows);
      pty.resize(width, rows);
    },
    /** Resolves with the exit code, having checked that the terminal is as it was. */
    async exitCode() {
      const [, code, modes] = /\[exit (\d+), (\w+)\]/.exec(await shows(/\[exit \d+, \w+\]/));
      const last = (on, off) => (raw.lastIndexOf(on) > raw.lastIndexOf(off) ? "on" : "off");
      expect({
        modes,
        paste: emulator.modes.bracketedPasteMode,
        hiddenCursor: last("\x1b[?25l", "\x1b[?25h"),
        keyboardProtocol: last("\x1b[>7u", "\x1b[<u"),
        modifiedKeys: last("\x1b[>4;2m", "\x1b[>4;0m"),
      }).toEqual({
        modes: "restored",
        paste: false,
        hiddenCursor: "off",
        keyboardProtocol: "off",
        modifiedKeys: "off",
      });
      return Number(code);
    },
  };
}
