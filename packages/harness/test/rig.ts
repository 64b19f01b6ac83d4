import { cpSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { findCodex } from "@codex-harness/client";
import { openSessions } from "@codex-harness/sessions";
import { flakyProxy, listeningCodex, scratchCodex } from "@codex-harness/testkit";
import { openTrajectories } from "@codex-harness/trajectory";
import { openTranscripts, recentRecords } from "@codex-harness/transcript-mirror";
import { expect, onTestFinished, vi } from "vitest";
import { createHarness, resolveSettings } from "../src/index.ts";

export const settingsOf = (written, env = {}) =>
  resolveSettings(written, {
    source: "config",
    env,
    envPrefix: "X_",
    defaults: { mode: "ask", homeScope: "user" },
  });

/** A harness on the real Codex and the scripted model. `restart` stands for a new host process. */
export async function harnessRig({ settings = {}, fixtures = {}, ...options } = {}) {
  const scratch = await scratchCodex(options);
  // Each is a folder beside this file, and is copied before any store opens.
  for (const [target, source] of Object.entries(fixtures))
    cpSync(join(import.meta.dirname, source), join(scratch.root, target), { recursive: true });
  for (const [name, value] of Object.entries(scratch.env)) vi.stubEnv(name, value);
  const sessions = openSessions(join(scratch.root, "state"));
  const transcripts = openTranscripts(join(scratch.root, "state/transcripts.sqlite"));
  const trajectories = openTrajectories(join(scratch.root, "state/trajectories"));
  const rig = {
    ...scratch,
    sessions,
    transcripts,
    trajectories,
    harness: createHarness({ settings: settingsOf(settings), sessions, trajectories }),
    /** A host with the session's mirror. */
    mirrored: (more, session = "s") => ({ transcript: transcripts.session(session), ...more }),
    /** The mirror, as `role: text` lines. */
    history: async (session = "s") =>
      (await recentRecords(transcripts.session(session), Infinity)).map(
        ({ role, text }) => `${role}: ${text}`,
      ),
    start: (input, host, request) =>
      rig.harness.run({ session: "s", cwd: scratch.cwd, input, ...request }, host),
    /** The turn's result, with its events. */
    async run(...args) {
      const turn = rig.start(...args);
      const events = await Array.fromAsync(turn);
      const notices = events.filter(({ type }) => type === "notice").map(({ message }) => message);
      return { ...(await turn.result), events, notices };
    },
    async restart(written = settings, parts = {}) {
      await rig.harness.close();
      rig.harness = createHarness({
        settings: settingsOf(written),
        sessions,
        trajectories,
        ...parts,
      });
    },
    /** The latest request of the main thread, and how often a text occurs in it. */
    last: () => scratch.model.requests.findLast(({ caller }) => caller === "main"),
    count: (text) => JSON.stringify(rig.last().body).split(text).length - 1,
  };
  onTestFinished(async () => {
    await rig.harness.close();
    for (const store of [sessions, transcripts, trajectories]) store.close();
    await scratch.close();
    vi.unstubAllEnvs();
  });
  return rig;
}

/** The same on a server that listens, behind a network that fails on demand. */
export async function remoteRig(options) {
  const rig = await harnessRig(options);
  const server = await listeningCodex(rig, { command: findCodex(), transport: "websocket" });
  const network = await flakyProxy(server.url);
  onTestFinished(() => network.close().then(() => server.close()));
  const settings = {
    appServer: {
      mode: "yolo",
      transport: "websocket",
      url: network.url,
      authToken: server.authToken,
    },
  };
  await rig.restart(settings);
  return Object.assign(rig, { network, server, settings });
}

export const hostTool = (name, more) => ({
  name,
  description: `About ${name}`,
  parameters: { type: "object", properties: { id: { type: "number" } } },
  execute: () => `${name} ran`,
  ...more,
});

/** A PNG of one grey, as a turn's input. It is stored uncompressed, at a byte for each pixel. */
export function picture(shade, width = 2, height = 2) {
  const word = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type, ...data) => {
    const body = Buffer.concat([Buffer.from(type), ...data]);
    return [word(body.length - 4), body, word(crc32(body))];
  };
  const row = Buffer.alloc(width + 1, shade).fill(0, 0, 1);
  const png = Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    ...chunk("IHDR", word(width), word(height), Buffer.from([8, 0, 0, 0, 0])),
    ...chunk("IDAT", deflateSync(Buffer.alloc(row.length * height, row), { level: 0 })),
    ...chunk("IEND"),
  ]);
  return { type: "image", data: png.toString("base64"), mimeType: "image/png" };
}

/** Resolves once the model has had this many requests. */
export const asked = (rig, count) =>
  vi.waitFor(() => expect(rig.model.requests.length).toBeGreaterThanOrEqual(count), 20_000);
