import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { says, waits } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { fakeCodex, realCodex } from "../../test/rig.ts";
import { rolloutTail } from "./rollout-file.ts";

test("a steer that the model was given just as its turn was stopped is not handed back", async () => {
  const { codex, cwd, home, model } = await realCodex({ script: [says("One"), waits()] });
  const thread = await codex.startThread({ cwd });
  await thread.run("Before").result;
  const asked = model.nextRequest();
  const turn = thread.run("Go");
  await asked;
  await turn.steer("Hidden");
  await turn.steer("Unread");

  // The moment is too short to hit, so the line that Codex leaves then is written here.
  const [path] = globSync(join(home, "sessions/**/*.jsonl"));
  const text = readFileSync(path, "utf8");
  const given = text.split("\n").findLast((line) => line.includes('"provenance":{"type":"user"}'));
  writeFileSync(path, `${given.replace('"Go"', '"Hidden"').replace("msg_", "msg_2")}\n`, {
    flag: "a",
  });
  await turn.interrupt();

  expect(await turn.result).toMatchObject({ status: "interrupted", undelivered: ["Unread"] });
  const inputs = (await Array.fromAsync(turn)).filter(({ type }) => type === "input");
  expect(inputs.flatMap(({ texts }) => texts)).toEqual(["Go", "Hidden"]);
});

test("a remote server's file is read through that server, and never from our own disk", async () => {
  // This path exists here too, with other content.
  const path = import.meta.filename;
  const { codex } = await fakeCodex(
    {
      "thread/read": () => ({ thread: { path } }),
      "fs/getMetadata": () => ({ sizeBytes: 6 }),
      "fs/readFile": () => ({ dataBase64: btoa("theirs") }),
    },
    { transport: "websocket" },
  );
  expect(await rolloutTail(codex, "thread")).toEqual(["theirs"]);
  expect(await rolloutTail(codex, "thread", { path })).toEqual(["theirs"]);
});
