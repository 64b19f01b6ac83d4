import { globSync } from "node:fs";
import { configDefaults, defineConfig, type TestUserConfig } from "vitest/config";

const IN_BROWSER = "**/*.browser.test.ts";

async function filesOf(mode: string): Promise<TestUserConfig> {
  if (mode === "browser" || process.env.BROWSER === "1") return { include: [IN_BROWSER] };
  if (mode !== "unit") return { exclude: [...configDefaults.exclude, IN_BROWSER] };
  // Loaded late, since it brings the TypeScript parser.
  const { isUnitTest } = await import("./tools/imports/src/index.ts");
  const tests = globSync("**/*.test.ts", { exclude: ["**/node_modules"] });
  return { include: tests.filter(isUnitTest) };
}

// One config for the root run and for each package's own.
export default defineConfig(async ({ mode }) => ({
  test: {
    ...(await filesOf(mode)),
    // Tests start the real Codex and the real gateway, on machines with as few as two cores.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    globalSetup: [`${import.meta.dirname}/apps/gateway-plugin/test/packed-plugin.ts`],
  },
}));
