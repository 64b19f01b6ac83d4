// The client starts these tests' programs, so only this import keeps them out of `pnpm test:unit`.
import "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { run } from "./programs.ts";

test.each(["npm", "openclaw"])(
  "for Windows, %s.cmd is started through cmd.exe",
  async (program) => {
    using folder = mkdtempDisposableSync(join(tmpdir(), "programs-"));
    const shim = join(folder.path, `${program}.cmd`);
    writeFileSync(shim, "");
    using _ = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
    vi.stubEnv("comspec", "/bin/echo");
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await run(program, ["a b"], { env: { Path: folder.path } })).toBe(
      `/d /e:on /v:off /s /c ""${shim}" "a b""`,
    );
  },
);

test("a program that is missing, or that fails, says so", async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "programs-"));
  const env = { PATH: folder.path };
  await expect(run("npm", [], { env })).rejects.toThrow('No "npm" on PATH');
  writeFileSync(join(folder.path, "npm"), "#!/bin/sh\necho Broken >&2; exit 1", { mode: 0o755 });
  await expect(run("npm", ["ci"], { env })).rejects.toThrow('"npm ci" failed:\nBroken');
});
