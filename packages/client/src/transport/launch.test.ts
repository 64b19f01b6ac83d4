// These pose as Windows, with `echo` in the place of `cmd.exe` and of Codex.
import { mkdirSync, mkdtempDisposableSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { launcherOf } from "./launch.ts";

function windows() {
  const folder = mkdtempDisposableSync(join(tmpdir(), "launch-"));
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  vi.stubEnv("comspec", "/bin/echo");
  onTestFinished(() => {
    platform.mockRestore();
    vi.unstubAllEnvs();
    folder.remove();
  });
  function place(name) {
    const path = join(folder.path, name);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  }
  return {
    place,
    put: (name) => writeFileSync(place(name), "{}"),
    async run(command, ...args) {
      const start = await launcherOf({ command, args, env: { Path: place("npm") } });
      return (await text(start().stdout)).trim();
    },
  };
}

test("a shim goes through cmd.exe, with arguments that cannot start another command", async () => {
  const { place, put, run } = windows();
  put("npm/wrapper.cmd");
  expect(await run("wrapper", "-c", 'a="b&c"')).toBe(
    `/d /e:on /v:off /s /c ""${place("npm/wrapper.cmd")}" "-c" "a=""b&c""""`,
  );
  await expect(run("wrapper", "a\nb")).rejects.toThrow(/line breaks/);
});

test("Codex's shim is passed over for the executable behind it", async () => {
  const { place, put, run } = windows();
  const native = `npm/node_modules/@openai/codex-win32-${process.arch}`;
  put("npm/codex.cmd");
  put("npm/node_modules/@openai/codex/package.json");
  put(`${native}/package.json`);
  symlinkSync("/bin/echo", place(`${native}/vendor/x/bin/codex.exe`));
  expect(await run("codex", "-c", 'a="b&c"')).toBe('-c a="b&c"');
});
