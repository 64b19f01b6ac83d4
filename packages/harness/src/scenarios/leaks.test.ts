// What must not be kept or shown, sought in the bytes of all our files.
import { execFileSync } from "node:child_process";
import { appendFileSync, globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { rejects, runs, says, spawns, thinks } from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import { harnessRig, picture } from "../../test/rig.ts";

/** Another process reads them, since closing a database's file here would drop SQLite's locks on it. */
function ourFiles(rig) {
  rig.trajectories.close();
  const everyFile = [join(rig.root, "state"), "-type", "f", "-exec", "cat", "{}", "+"];
  return execFileSync("find", everyFile, { encoding: "latin1", maxBuffer: Infinity });
}

const rollouts = (home) =>
  globSync(join(home, "sessions/**/*.jsonl"))
    .map((path) => readFileSync(path, "utf8"))
    .join("");

test("a known secret is masked in all that we show and store, and Codex's record stays exact", async () => {
  const [key, token, login] = ["canaryfromenv", "canaryfromconfig", "canaryfromlogin"];
  const rig = await harnessRig({
    settings: { captureModelRequests: true },
    files: { "keys.txt": `${key} ${login} us-international` },
    script: [
      [thinks(`I saw ${key}`), runs(`cat keys.txt # ${key}`, { escalate: `For ${key}` })],
      says(["It is canaryfr", "omenv, or c"]),
    ],
  });
  vi.stubEnv("MY_API_KEY", key);
  vi.stubEnv("KEYBOARD", "us-international");
  writeFileSync(join(rig.home, "auth.json"), JSON.stringify({ OPENAI_API_KEY: login }));
  const provider = `[model_providers.scripted]\nexperimental_bearer_token = "${token}"`;
  const config = join(rig.home, "config.toml");
  writeFileSync(
    config,
    readFileSync(config, "utf8").replace("[model_providers.scripted]", provider),
  );
  const shown = [];
  const approve = (approval) => {
    shown.push(approval, ourFiles(rig));
    return "allow-once";
  };

  const first = await rig.run(`Use ${key}`, rig.mirrored({ approve }));
  const deltas = first.events.flatMap(({ type, delta }) => (type === "text" ? delta : []));
  expect([first.text, deltas.join("")]).toEqual(Array(2).fill("It is [redacted], or c"));
  expect(await rig.history()).toContain("tool: [redacted] [redacted] us-international");
  expect(shown[0].command).toBe("cat keys.txt # [redacted]");
  rig.model.otherwise(rejects(401, { message: `Bad token ${token}` }));
  const second = await rig.run("Again", rig.mirrored());
  expect(second.error.message).toContain("Bad token [redacted]");

  // A new process fills an empty mirror from Codex's record, and reads the thread as a supervisor.
  await rig.restart();
  shown.push(await rig.harness.supervision.read(first.threadId, {}, {}));
  rig.model.otherwise(says("Fine"));
  await rig.run("Go on", rig.mirrored({}, "refilled"));
  expect(await rig.history("refilled")).toContain("user: Use [redacted]");

  expect(JSON.stringify([first, second, shown, await rig.harness.trace("s")])).not.toContain(
    "canaryf",
  );
  expect(ourFiles(rig)).toContain("modelRequest");
  expect(ourFiles(rig).match(/canaryf\w*/g)).toBeNull();
  expect(rig.transcripts.search(key)).toEqual([]);
  expect(rollouts(rig.home)).toContain(`It is ${key}`);
});

test("what is rewound is gone from our files, and only Codex's private record has it", async () => {
  const rig = await harnessRig({
    settings: { captureModelRequests: true, appServer: { homeScope: "agent" } },
  });
  const agentHome = join(rig.root, "agent/home");
  const host = rig.mirrored({ agentHome });
  await rig.harness.withCodex(host, async () => {});
  await rig.restart();
  for (const file of ["config.toml", ".env"])
    appendFileSync(join(agentHome, file), readFileSync(join(rig.home, file)));

  rig.model.script(says("Kept answer"));
  await rig.run("Kept question", host);
  // The first try is refused, so the message is in the records of two threads.
  const refusal = rejects(400, { message: "Something is wrong." });
  rig.model.script(refusal, runs("echo zebracommand"), says("Noted zebraanswer"));
  const image = picture(7, 40, 40);
  const moved = await rig.run("Oops, my password is zebraprompt", host);
  expect([moved.status, (await rig.sessions.get("s")).details.earlierThreadIds.length]).toEqual([
    "completed",
    1,
  ]);
  rig.model.script(spawns("Look at zebratask"));
  rig.model.otherwise(says("Seen zebrasub"));
  await rig.run(["And this", image], host);
  const rewound = [
    "zebraprompt",
    "zebracommand",
    "zebraanswer",
    "zebrasub",
    image.data.slice(0, 200),
  ];
  const kept = (files) => rewound.filter((text) => files.includes(text));
  expect(kept(ourFiles(rig))).toEqual(rewound);

  await rig.harness.rewind({ session: "s" }, 2, host);
  expect([kept(ourFiles(rig)), ourFiles(rig).includes("zebra")]).toEqual([[], false]);
  rig.model.otherwise(says("Next answer"));
  await rig.run("Next question", host);
  expect((await rig.harness.trace("s")).map(({ prompt, reply }) => [prompt, reply])).toEqual([
    ["Kept question", "Kept answer"],
    ["Next question", "Next answer"],
  ]);
  expect(ourFiles(rig)).not.toContain("zebra");
  expect(rollouts(agentHome)).toContain("zebraprompt");
  expect(statSync(agentHome).mode & 0o777).toBe(0o700);
});
