import { messageOf, type TurnEvent } from "@codex-harness/client";
import { COMMANDS, help, runCommand } from "@codex-harness/commands";
import type { OpenClawPluginApi, PluginCommandContext } from "openclaw/plugin-sdk/plugin-entry";
import { ConfirmedDiagnostics } from "./confirmed-diagnostics.ts";
import { COMMAND_NAME, COMMAND_OWNERSHIP } from "./identity.ts";
import { findSession, outsideTurn } from "./outside-turn.ts";
import { reviewingHost } from "./review-policy.ts";
import { sharedHarness } from "./shared-harness.ts";

/** The gateway gives a command no way to be stopped, and a review holds its session meanwhile. */
const LONGEST_MS = 30 * 60_000;

export function registerCommand(api: OpenClawPluginApi): void {
  const diagnostics = new ConfirmedDiagnostics();
  api.registerCommand({
    name: COMMAND_NAME,
    ownership: COMMAND_OWNERSHIP,
    description: "Inspect and control Codex",
    acceptsArgs: true,
    // The gateway says who the owner is only to a command that requires some scope.
    requiredScopes: ["operator.write"],
    handler: async (call) => ({
      text: fenced(await answer(api, call, diagnostics).catch(messageOf)),
    }),
  });
}

async function answer(
  api: OpenClawPluginApi,
  call: PluginCommandContext,
  diagnostics: ConfirmedDiagnostics,
): Promise<string> {
  const { args = "", channel, accountId, senderId } = call;
  const [, word = "", argument = ""] = /^(\S*)\s*(.*)$/s.exec(args.trim()) ?? [];
  const command = COMMANDS.find(({ name }) => name === word.toLowerCase());
  if (!command) {
    const { text } = help(`/${COMMAND_NAME} `);
    return /^(help)?$/i.test(word) ? text : `There is no command "${word}".\n\n${text}`;
  }
  const { name, reach } = command;
  if (reach !== "session" && call.senderIsOwner !== true)
    return `Only the owner may use /${COMMAND_NAME} ${name}.`;
  // `reset the last answer` must not reset the session.
  if (argument && !("argument" in command)) return `/${COMMAND_NAME} ${name} takes no argument.`;

  const session = findSession(api, call.config, call);
  const { host, request } = await outsideTurn(api, session);
  call.assertOwnerCurrent?.();
  // Such as the reply of a turn that a crash cut off, which the session's next work finds.
  const notices: string[] = [];
  const onEvent = (event: TurnEvent): void => {
    if (event.type === "notice" && event.lasting) notices.push(event.message);
  };
  const context = {
    harness: sharedHarness(api),
    host: name === "review" ? reviewingHost(api, session, channel, host) : host,
    request: { ...request, onEvent, signal: AbortSignal.timeout(LONGEST_MS) },
    channel,
  };
  if (name === "diagnostics")
    return diagnostics.run(context, JSON.stringify([channel, accountId, senderId]), argument);
  const { text } = await runCommand(name, context, argument || undefined);
  return [...notices, text].join("\n\n");
}

/** Reports quote users and models. In a code block, their markup and reply directives stay text. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  // The gateway deletes from a reply whatever follows this mark, which starts each prompt from a channel.
  return `${fence}\n${text.replaceAll("⟦openclaw:ctx⟧", "")}\n${fence}`;
}
