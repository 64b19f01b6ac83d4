import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { says, scratchCodex } from "@codex-harness/testkit";
import { onTestFinished } from "vitest";
import { openTranscripts, pastThrough, recentRecords, SessionMirror } from "../src/index.ts";

/** One session on the real Codex, kept by the least that a host must do. */
export async function sessionRig(options) {
  const resources = new AsyncDisposableStack();
  onTestFinished(() => resources.disposeAsync());
  const scratch = resources.use(await scratchCodex(options));
  scratch.model.otherwise(says("Noted"));
  const codex = resources.use(await connect({ env: scratch.env }));
  const sink = resources.use(openTranscripts(join(scratch.root, "mirror.sqlite"))).session("s");
  const start = () => codex.startThread({ cwd: scratch.cwd, sandbox: "danger-full-access" });
  const notices = [];
  const mirrorOf = (more) =>
    new SessionMirror({ sink, notice: (message) => notices.push(message), ...more });

  /** The state is frozen, so a mirror that wrote to it would throw. */
  const save = (changes) => (rig.state = Object.freeze({ ...rig.state, ...changes }));
  const loaded = (isNew = false) => ({
    codex,
    threadId: rig.thread.id,
    memo: rig.memo,
    state: rig.state,
    isNew,
  });
  async function synchronise(mirror, isNew) {
    save(await mirror.updateThread(loaded(isNew)));
    save(await mirror.catchUp(loaded(isNew)));
  }

  const rig = {
    ...scratch,
    codex,
    sink,
    notices,
    mirrorOf,
    loaded,
    save,
    thread: await start(),
    memo: {},
    state: Object.freeze({ earlierThreadIds: [], unused: true }),
    /** `more` has options for this turn's mirror. */
    async run(input, more) {
      const mirror = mirrorOf(more);
      await synchronise(mirror, rig.state.unused && rig.state.earlierThreadIds.length === 0);
      const reader = mirror.startTurn(loaded());
      const turn = rig.thread.run(input);
      for await (const event of turn) reader.see(await reader.enrich(event));
      const finished = await reader.finish(await turn.result);
      save({ ...finished.changes, unused: false });
      return finished;
    },
    /** Moves the session to a new thread, and resolves with what was left behind. */
    async move({ omit, engine, ...more } = {}) {
      const mirror = mirrorOf(more);
      const move = { past: pastThrough(rig.thread.id, rig.state), omit };
      const { items, leftBehind, past } = await mirror.carry(codex, move, engine);
      Object.assign(rig, { thread: await start(), memo: {}, state: { ...past, unused: true } });
      if (items.length > 0)
        await codex.request("thread/inject_items", { threadId: rig.thread.id, items });
      await synchronise(mirror, true);
      return leftBehind;
    },
    history: async () =>
      (await recentRecords(sink, Infinity)).map(({ role, text }) => `${role}: ${text}`),
    /** The model's latest request, and how often a text occurs in it. */
    last: () => scratch.model.requests.findLast(({ caller }) => caller === "main"),
    count: (text) => JSON.stringify(rig.last().body).split(text).length - 1,
  };
  return rig;
}

/** A PNG of one pixel, as a turn's input. */
export const PICTURE = {
  type: "image",
  mimeType: "image/png",
  data: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgBAAAAwACS/Xd6gAAAABJRU5ErkJggg==",
};
