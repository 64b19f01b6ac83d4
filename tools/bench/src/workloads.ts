import type { Hooks } from "@codex-harness/harness";
import { runs, says } from "@codex-harness/testkit";
import { agedSession } from "./aged-session.ts";
import { bareClient } from "./bare-client.ts";
import { ANSWER, CHAT_SERVER } from "./chat.ts";
import { DELTA, floodServer } from "./flood.ts";
import { aiSdkProvider, codexSdk } from "./peer-contenders.ts";
import { WARM_UP_TURNS, type Workload } from "./measure.ts";
import { ourClient, ourHarness } from "./our-contenders.ts";

const contenders = { "bare client": bareClient, client: ourClient, harness: ourHarness };

export const warmTurn: Workload = {
  name: "warm turn",
  contenders,
  peers: {
    "ai-sdk-provider-codex-cli": { open: aiSdkProvider },
    "@openai/codex-sdk": { open: codexSdk, lead: 3 },
  },
  goal: 1.1,
  rounds: 6,
  turnsPerRound: 30,
  script: (model) => model.otherwise(says("Hello.")),
  reply: "Hello.",
};

export function flood(count: number, turnsPerRound: number): Workload {
  return {
    name: `${count.toLocaleString("en")} deltas`,
    contenders,
    goal: 1.5,
    rounds: 1,
    turnsPerRound,
    server: floodServer(count),
    reply: DELTA.repeat(count),
  };
}

/** Codex does work for each declared tool on every turn, even for those that the model is not shown. */
export function withTools(count: number): Workload {
  const properties = Object.fromEntries(
    Array.from({ length: 10 }, (_, field) => [
      `field_${field}`,
      { type: "string", description: "Says what to look up. ".repeat(6) },
    ]),
  );
  const tools = Array.from({ length: count }, (_, index) => ({
    name: `tool_${index}`,
    description: `Looks up record ${index}. `.repeat(10),
    parameters: { type: "object", properties },
    execute: () => "",
  }));
  const declared = tools.map(({ name, description, parameters: inputSchema }) => ({
    type: "function",
    name,
    description,
    inputSchema,
    deferLoading: true,
  }));
  const namespace = { type: "namespace", name: "host", description: "Tools", tools: declared };
  return {
    ...warmTurn,
    name: `warm turn with ${count} host tools`,
    contenders: {
      "bare client, with them": (target) => bareClient(target, 1, [namespace]),
      harness: (target) => ourHarness(target, { tools }),
      "bare client, without": bareClient,
    },
    peers: {},
    goal: undefined,
    rounds: 2,
    turnsPerRound: 10,
  };
}

export function frame(megabytes: number): Workload {
  const words = (megabytes * 1e6) / DELTA.length;
  return {
    name: `one frame of ${megabytes} MB`,
    contenders: { "bare client": bareClient, client: ourClient },
    goal: 1.2,
    rounds: 1,
    turnsPerRound: 15,
    server: floodServer(1, words),
    reply: DELTA.repeat(words),
  };
}

export function crowd(threads: number): Workload {
  return {
    ...warmTurn,
    name: `${threads} threads at once`,
    contenders: {
      "bare client": (target) => bareClient(target, threads),
      client: (target) => ourClient(target, threads),
    },
    peers: {},
    goal: 1.2,
    rounds: 1,
    turnsPerRound: 3,
  };
}

const CALLS = 10;
const observer: Hooks = { before_tool_call() {}, after_tool_call() {} };

export const shellCalls: Workload = {
  name: `${CALLS} shell calls`,
  contenders: {
    "harness, no policy": ourHarness,
    "before and after hooks": (target) => ourHarness(target, { hooks: observer }),
    "the same, redacting": (target) =>
      ourHarness(target, { hooks: { ...observer, redact_tool_result: ({ text }) => ({ text }) } }),
  },
  goal: 1.2,
  // `after_tool_call` is fed from notifications, so only redaction relays a second hook.
  hooksPerTurn: [0, CALLS, 2 * CALLS],
  rounds: 5,
  turnsPerRound: 6,
  script: (model) =>
    model.otherwise((reply) => {
      const { toolOutputs } = reply.request;
      const due = reply.request.messages("user").filter((text) => text === "Go").length * CALLS;
      const allRan = toolOutputs.every((output) => output.includes("\nran"));
      return reply.play(
        toolOutputs.length < due
          ? runs("echo ran")
          : says(allRan ? "All ran." : "Some did not run."),
      );
    }),
  reply: "All ran.",
};

const TIMED_TURNS = 10;

export function longSession(turn: number): Workload {
  // The timed turns lie on both sides of the one that is named.
  const around = (middle: number): Workload["contenders"] => ({
    [`harness, turn ${middle.toLocaleString("en")}`]: (target) =>
      agedSession(target, middle - TIMED_TURNS / 2 - WARM_UP_TURNS),
  });
  return {
    name: "long session",
    contenders: { ...around(10), ...around(turn) },
    goal: 1.2,
    rounds: 8,
    turnsPerRound: TIMED_TURNS,
    server: CHAT_SERVER,
    reply: ANSWER,
  };
}

export const WORKLOADS: Workload[] = [
  warmTurn,
  withTools(50),
  withTools(500),
  shellCalls,
  longSession(1000),
  // `@openai/codex-sdk` gives no deltas.
  {
    ...flood(300_000, 9),
    peers: { "ai-sdk-provider-codex-cli": { open: aiSdkProvider, lead: 6 } },
  },
  flood(3_000_000, 5),
  frame(5),
  frame(50),
  crowd(200),
];
