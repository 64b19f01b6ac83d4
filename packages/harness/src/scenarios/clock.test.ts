import { mkdtempDisposableSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSessions } from "@codex-harness/sessions";
import { openTrajectories } from "@codex-harness/trajectory";
import { openTranscripts } from "@codex-harness/transcript-mirror";
import { expect, test, vi } from "vitest";

test("every store keeps its order when the clock is set back", async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "clock-"));
  using sessions = openSessions(folder.path);
  using transcripts = openTranscripts(join(folder.path, "transcripts.sqlite"));
  using trajectories = openTrajectories(folder.path, { files: 1 });
  using now = vi.spyOn(Date, "now");
  for (const [id, session, time] of [
    ["1", "a", 3000],
    ["2", "b", 2000],
    ["3", "c", 1500],
    ["4", "b", 1000],
  ]) {
    now.mockReturnValue(time);
    await sessions.set(session, { threadId: session, details: {} });
    void transcripts.session(session).append([{ id, role: "user", text: "Hi", time }]);
    trajectories.add("first", { time, type: "sent", message: id });
  }
  expect({
    bindings: (await sessions.list()).map(({ session }) => session),
    histories: transcripts.sessions().map(({ name }) => name),
    frames: trajectories.read("first").map(({ message }) => message),
  }).toEqual({
    bindings: ["b", "c", "a"],
    histories: ["b", "c", "a"],
    frames: ["1", "2", "3", "4"],
  });

  const future = new Date("2100-01-01");
  utimesSync(join(folder.path, "first.jsonl"), future, future);
  trajectories.add("second", { time: 0, type: "sent", message: "kept" });
  expect(trajectories.read("second")).toHaveLength(1);
});
