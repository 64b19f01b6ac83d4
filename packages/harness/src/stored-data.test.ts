// `test/format-1` is a state folder that the first release wrote, after one turn with an image, a
// host tool and a command. Codex's own files of that turn are gone.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { calls, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { harnessRig, hostTool, picture } from "../test/rig.ts";

test("a session of format 1 keeps its history and its search, and goes on", async () => {
  const rig = await harnessRig({
    script: [says("Two"), calls("ticket", {}, "openclaw"), says("Three")],
  });
  cpSync(join(import.meta.dirname, "../test/format-1"), join(rig.root, "state"), {
    recursive: true,
  });
  const stored = [
    "user: Look up ticket 7",
    "tool: ticket 7 is open",
    "tool: first-command\n",
    "assistant: Ticket 7 is open.",
  ];
  expect(await rig.history()).toEqual(stored);
  expect(rig.transcripts.search("first command")).toMatchObject([{ session: "s", role: "tool" }]);
  expect(await rig.harness.binding("s")).toMatchObject({ cwd: "/project" });

  const host = rig.mirrored({ tools: [hostTool("ticket")] });
  expect(await rig.run(["And this?", picture(1)], host)).toMatchObject({
    text: "Two",
    notices: [expect.stringContaining("attachments of which there is no copy")],
  });
  expect(rig.last().body.input.filter(({ type }) => type === "function_call")).toMatchObject([
    { namespace: "openclaw", name: "ticket", arguments: '{"id":7}' },
    { name: "exec_command", arguments: expect.stringContaining("echo first-command") },
  ]);

  await rig.harness.detach({ session: "s" });
  await rig.run("Again", host);
  // The harness's own namespace is `host`, and the session keeps the one that it was started with.
  expect(rig.last().toolOutputs.at(-1)).toBe("ticket ran");
  expect(rig.count("in the openclaw namespace")).toBe(1);
  expect(rig.last().images).toHaveLength(1);
  expect((await rig.history()).slice(0, stored.length)).toEqual(stored);
});
