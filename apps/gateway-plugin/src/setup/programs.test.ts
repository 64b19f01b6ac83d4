import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "./programs.ts";

test.each(["npm", "openclaw"])(
  "for Windows, %s.cmd is started through cmd.exe",
  async (program) => {
    using folder = mkdtempDisposableSync(join(tmpdir(), "programs-"));
    const shim = join(folder.path, `${program}.cmd`);
    writeFileSync(shim, "");
    const env = { Path: folder.path, ComSpec: "/bin/echo" };
    expect(await run(program, ["a b"], { env, platform: "win32" })).toBe(
      `/d /s /c "${shim} ^^^"a^^^ b^^^""`,
    );
  },
);
