import * as fc from "fast-check";
import { expect, test } from "vitest";
import { idle, step } from "./machine.ts";

const MOVES = ["message", "message", "quiet", "echo", "refusal", "settle", "turnEnded", "stop"];

/** Plays Codex against the machine. A steer's outcome may be reported long after it was decided. */
function play(mode, moves) {
  const world = {
    sent: 0,
    heard: [],
    handedBack: [],
    running: false,
    steer: undefined,
    timer: false,
  };
  let state = idle(mode);
  function feed(happening) {
    const [next, effects] = step(state, happening);
    state = next;
    for (const { type, messages } of effects) {
      if (type === "run") {
        expect(world.running).toBe(false);
        world.running = true;
        world.heard.push(...messages);
      } else if (type === "steer") {
        expect([mode, world.running, world.steer]).toEqual(["steer", true, undefined]);
        world.steer = { messages, delivered: undefined };
      } else if (type === "handBack") world.handedBack.push(...messages);
      else if (type === "awaitQuiet") world.timer = true;
    }
  }
  function make(move) {
    const { steer } = world;
    const undecided = steer && steer.delivered === undefined;
    if (move === "message") feed({ type: move, message: world.sent++ });
    else if (move === "stop") feed({ type: move });
    else if (move === "quiet" && world.timer) {
      world.timer = false;
      feed({ type: move });
    } else if (move === "echo" && undecided) {
      steer.delivered = true;
      world.heard.push(...steer.messages);
    } else if (move === "refusal" && undecided) steer.delivered = false;
    else if (move === "settle" && steer && !undecided) {
      world.steer = undefined;
      feed({ type: "steerSettled", delivered: steer.delivered });
    } else if (move === "turnEnded" && world.running) {
      if (undecided) steer.delivered = false;
      world.running = false;
      feed({ type: move });
    }
  }
  moves.forEach(make);
  while (world.running || world.steer) ["turnEnded", "settle"].forEach(make);
  return world;
}

const ascending = (numbers) => numbers.toSorted((a, b) => a - b);

test("in any order of events, each message reaches the model once and in order, unless Stop hands it back", async () => {
  await fc.assert(
    fc.property(
      fc.constantFrom("steer", "followup", "collect"),
      fc.array(fc.constantFrom(...MOVES), { maxLength: 60, size: "max" }),
      (mode, moves) => {
        const { sent, heard, handedBack } = play(mode, moves);
        expect(heard).toEqual(ascending(heard));
        expect(ascending([...heard, ...handedBack])).toEqual([...Array(sent).keys()]);
        if (!moves.includes("stop")) expect(handedBack).toEqual([]);
      },
    ),
    { numRuns: 3000, seed: 1 },
  );
});
