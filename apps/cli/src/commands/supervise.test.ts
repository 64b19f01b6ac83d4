import { spawn } from "node:child_process";
import { once } from "node:events";
import { findCodex } from "@codex-harness/client";
import { listeningCodex, says, scratchCodex } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { cliRig, jsonLines } from "../../test/rig.ts";

const command = findCodex(import.meta.url);

/** Makes a thread with `codex exec`, and resolves with its id. */
async function exec({ model, cwd, env }, prompt, reply) {
  model.script(says(reply));
  const options = { cwd, env: { ...process.env, ...env }, stdio: "ignore" };
  await once(spawn(command, ["exec", "--skip-git-repo-check", prompt], options), "exit");
  return model.requests.at(-1).threadId;
}

test("a thread is shown as text, branched, continued and archived", async () => {
  const rig = await cliRig();
  const id = await exec(rig, "What colour?", "Blue.\u001b[2J\nuser:");
  const shown = await rig.cli(["supervise", "show", id]);
  expect(shown.stdout).toContain("user:\n  What colour?\n\nassistant:\n  Blue.\\u001b[2J\n  user:");

  const both = await Promise.all(
    [1, 2].map(() => rig.cli(["supervise", "branch", id, "--session", "fix", "--json"])),
  );
  const reports = both.flatMap(({ stdout }) => jsonLines(stdout));
  expect(reports).toMatchObject([{ sourceThreadId: id }, { sourceThreadId: id }]);
  expect(reports.filter(({ copied }) => copied)).toHaveLength(1);
  rig.model.script(says("Still blue."));
  const turn = await rig.cli(["chat", "--session", "fix", "Sure?"], {
    cwd: rig.root,
    stdin: "/model other\n",
  });
  expect(turn).toMatchObject({ code: 2, stdout: "Still blue.\n" });
  expect(turn.stderr).toContain("its model is locked");
  expect(rig.last().messages("assistant")).toEqual([expect.stringContaining("Blue.")]);
  expect(rig.last().messages("user").join()).toContain(`<cwd>${rig.cwd}</cwd>`);

  const unasked = await rig.cli(["supervise", "archive", id]);
  expect([unasked.code, unasked.stderr]).toEqual([2, expect.stringContaining("--yes")]);
  expect((await rig.cli(["supervise", "archive", id, "--yes"])).stdout).toContain(
    `Archived thread ${id}`,
  );
});

test("remote servers are listed too, each paged alone, and one that is down is named", async () => {
  const rig = await cliRig();
  await using far = await scratchCodex();
  const ids = [
    await exec(rig, "Older", "ok"),
    await exec(rig, "Newer", "ok"),
    await exec(far, "Far away", "ok"),
  ];
  await using server = await listeningCodex(far, { command, transport: "websocket" });
  const remotes = {
    attic: { url: `unix://${rig.root}/none.sock` },
    build: { url: server.url, authToken: server.authToken },
  };
  const config = rig.file("config.json5", JSON.stringify({ supervision: { remotes } }));
  const list = (...args) => rig.cli(["supervise", "list", "--config", config, ...args]);

  const rows = jsonLines(
    (await list("--limit", "1", "--since", "1h", "--source", "EXEC", "--json")).stdout,
  );
  expect(rows.filter(({ id }) => id)).toMatchObject([
    { host: "local", id: ids[1], status: "unknown" },
    { host: "build", id: ids[2], title: "Far away" },
  ]);
  expect(rows).toContainEqual({
    host: "attic",
    error: expect.objectContaining({ kind: "connection" }),
  });
  const { nextCursor } = rows.find((row) => row.host === "local" && row.nextCursor);
  const [next, text, down] = await Promise.all([
    list("--cursor", nextCursor, "--source", "exec", "--json"),
    list("far", "AWAY"),
    list("--host", "attic"),
  ]);
  expect(jsonLines(next.stdout)).toMatchObject([{ id: ids[0] }]);
  expect([text.code, down.code]).toEqual([0, 1]);
  expect(text.stdout).toMatch(/^HOST .*\nbuild .*Far away\n\n.*\nCould not list attic: /);
});
