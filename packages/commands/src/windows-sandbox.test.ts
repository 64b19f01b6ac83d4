import { connect } from "@codex-harness/client";
import { PINNED_CODEX_VERSION } from "@codex-harness/protocol";
import { fakeAppServer } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { checkCodex } from "./checks.ts";

test.each([
  ["windows", "notConfigured", "failed"],
  ["windows", "updateRequired", "failed"],
  ["windows", "ready", "ok"],
  ["unix", "notConfigured", "ok"],
])("on %s, a Windows sandbox that is %s is %s", async (platformFamily, readiness, status) => {
  await using fake = await fakeAppServer({
    initialize: () => ({ userAgent: `fake/${PINNED_CODEX_VERSION} (fake)`, platformFamily }),
    "windowsSandbox/readiness": () => ({ status: readiness }),
    "command/exec": () => ({ exitCode: 0, stdout: "ran", stderr: "" }),
  });
  await using codex = await connect({ url: fake.url });
  const harness = { withCodex: (_, work) => work(codex) };
  const checks = await checkCodex({ harness, request: {} }, { policy: {}, appServer: {} });
  expect(checks.find(({ name }) => name === "sandbox").status).toBe(status);
});
