import { configDefaults, defineConfig } from "vitest/config";

const PLUGIN = `${import.meta.dirname}/apps/gateway-plugin`;
const IN_BROWSER = "**/*.browser.test.ts";

// One config for the root run and for each package's own.
export default defineConfig(({ mode }) => ({
  test: {
    ...(mode === "browser" || process.env.BROWSER === "1"
      ? { include: [IN_BROWSER] }
      : { exclude: [...configDefaults.exclude, IN_BROWSER] }),
    // Tests start the real Codex and the real gateway, on machines with as few as two cores.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    globalSetup: PLUGIN.startsWith(process.cwd()) ? [`${PLUGIN}/test/packed-plugin.ts`] : [],
  },
}));
