// What becomes of messages that arrive while a turn runs. Pure: the inbox feeds it and does its effects.
//
// Order and "exactly once" rest on one rule: a single steer is out at a time, and nothing else is sent
// until it is known to have reached the model or not.

/** `steer` adds them to the running turn. `followup` gives each a turn of its own. `collect` gives them one together. */
export type QueueMode = "steer" | "followup" | "collect";

export interface Steering<Message> {
  readonly mode: QueueMode;
  /** `closed`: the turn runs, but takes no more steers. */
  readonly turn: "none" | "open" | "closed";
  readonly waiting: readonly Message[];
  /** Whether the quiet window has passed since the last message. */
  readonly quiet: boolean;
  /** The steer that is out. After a Stop it is handed back, not run, if it did not arrive. */
  readonly steer: { messages: readonly Message[]; stopped: boolean } | undefined;
}

export type InboxInput<Message> =
  | { type: "message"; message: Message }
  | { type: "quiet" | "turnEnded" | "stop" }
  /** `delivered` is false if the turn refused the steer, or ended without reading it. */
  | { type: "steerSettled"; delivered: boolean };

export type Effect<Message> =
  | { type: "run" | "steer" | "handBack"; messages: readonly Message[] }
  | { type: "interrupt" | "awaitQuiet" };

type Step<Message> = [Steering<Message>, Effect<Message>[]];

export function idle<Message>(mode: QueueMode): Steering<Message> {
  return { mode, turn: "none", waiting: [], quiet: true, steer: undefined };
}

export function step<Message>(state: Steering<Message>, input: InboxInput<Message>): Step<Message> {
  const [updated, effects] = takeIn(state, input);
  const [next, more] = advance(updated);
  return [next, [...effects, ...more]];
}

function takeIn<Message>(state: Steering<Message>, input: InboxInput<Message>): Step<Message> {
  const { turn, waiting, steer } = state;
  const closed = turn === "none" ? turn : "closed";
  switch (input.type) {
    case "message": {
      const gathers = state.mode === "steer" && turn === "open";
      return [
        { ...state, waiting: [...waiting, input.message], quiet: !gathers },
        gathers ? [{ type: "awaitQuiet" }] : [],
      ];
    }
    case "quiet":
      return [{ ...state, quiet: true }, []];
    case "turnEnded":
      return [{ ...state, turn: "none" }, []];
    case "stop": {
      const effects: Effect<Message>[] = turn === "none" ? [] : [{ type: "interrupt" }];
      if (waiting.length > 0) effects.push({ type: "handBack", messages: waiting });
      return [
        { ...state, turn: closed, waiting: [], steer: steer && { ...steer, stopped: true } },
        effects,
      ];
    }
    case "steerSettled":
      if (!steer || input.delivered) return [{ ...state, steer: undefined }, []];
      if (steer.stopped)
        return [{ ...state, steer: undefined }, [{ type: "handBack", messages: steer.messages }]];
      return [
        { ...state, steer: undefined, turn: closed, waiting: [...steer.messages, ...waiting] },
        [],
      ];
  }
}

function advance<Message>(state: Steering<Message>): Step<Message> {
  const { mode, turn, waiting, quiet, steer } = state;
  if (steer || waiting.length === 0) return [state, []];
  if (turn === "none") {
    const count = mode === "followup" ? 1 : waiting.length;
    return [
      { ...state, turn: "open", waiting: waiting.slice(count) },
      [{ type: "run", messages: waiting.slice(0, count) }],
    ];
  }
  if (mode !== "steer" || turn !== "open" || !quiet) return [state, []];
  return [
    { ...state, waiting: [], steer: { messages: waiting, stopped: false } },
    [{ type: "steer", messages: waiting }],
  ];
}
