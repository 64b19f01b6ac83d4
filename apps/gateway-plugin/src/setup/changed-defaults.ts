import { PINNED_CODEX_VERSION } from "@codex-harness/protocol";
import { type Table, tableAt } from "./written-config.ts";

/** Where these settings, ours from now on, behave otherwise than under the official plugin. */
export function changedDefaults(settings: Table): string[] {
  const {
    mode,
    sandbox,
    approvalPolicy,
    approvalsReviewer,
    command,
    url,
    transport,
    serviceTier,
    passEnv,
    homeScope,
  } = tableAt(settings, "appServer");
  const effect = [sandbox, approvalPolicy, approvalsReviewer].some(Boolean)
    ? "Your appServer.sandbox, approvalPolicy and approvalsReviewer still rule where they are set."
    : "Commands run in a sandbox with no network, and Codex's reviewer agent decides whether one may leave it.";
  const changes: [applies: unknown, change: string][] = [
    [
      !mode,
      `appServer.mode: "yolo" becomes "guardian". ${effect} Set it to "yolo" to go on as before.`,
    ],
    [
      url && !transport,
      'appServer.transport: "stdio" becomes "websocket", because appServer.url is set.',
    ],
    [!command && !url, `appServer.command: Codex ${PINNED_CODEX_VERSION} runs your turns.`],
    [
      !passEnv,
      "appServer.passEnv: variables named like *KEY*, *TOKEN*, *SECRET* or *PASSWORD* reach the model's shell only if listed here.",
    ],
    [
      typeof serviceTier === "string" && !["fast", "priority", "flex"].includes(serviceTier),
      "appServer.serviceTier: a tier that we do not know is dropped with a warning.",
    ],
    [
      homeScope === "user" && !tableAt(settings, "apps").allow,
      "apps.allow: in your own Codex home, the model has every ChatGPT connector that Codex's config allows. Set it to [] for none.",
    ],
    [true, "appServer.cyberFailover: a refused turn is no longer retried on another model."],
  ];
  return changes.filter(([applies]) => applies).map(([, change]) => change);
}
