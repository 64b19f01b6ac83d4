import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/**
 * The native executable of the `@openai/codex` that the module at `from` would import, if there is
 * one. The package's own `codex` command is a Node launcher, which costs a Node start each time.
 */
export function findCodex(from: string | URL = import.meta.url): string | undefined {
  try {
    const launcher = createRequire(from).resolve("@openai/codex/package.json");
    const platform = `@openai/codex-${process.platform}-${process.arch}/package.json`;
    const vendor = join(dirname(createRequire(launcher).resolve(platform)), "vendor");
    // Not a glob, whose matcher takes longer to load than all the rest of this.
    return readdirSync(vendor)
      .flatMap((target) => ["codex", "codex.exe"].map((name) => join(vendor, target, "bin", name)))
      .find(existsSync);
  } catch {
    return undefined;
  }
}
