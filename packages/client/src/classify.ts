// Gives each of Codex's errors its kind.
import type { TurnError } from "@codex-harness/protocol";
import { CodexError, type ErrorKind, type Failure } from "./errors.ts";
import {
  isIncompleteResponse,
  isPolicyRefusal,
  kindOfProse,
  readable,
  statusIn,
} from "./error-prose.ts";

const OVERLOADED = -32001;
const METHOD_NOT_FOUND = -32601;
const INTERNAL = -32603;

const KIND_BY_PROSE: [RegExp, ErrorKind][] = [
  [
    /no rollout found|thread not (found|loaded)|invalid (session|thread) id|no active turn|expected active turn/,
    "not-found",
  ],
  // The thread's file, or the one that it goes on from after a rewind, is gone or cut. Codex's index
  // of it is still there. An error of the system, such as a denied permission, may pass.
  [
    /missing source rollout|invalid paginated history|failed to (read (session|lineage) metadata|scan paginated model context|parse first rollout record)(?!.*os error)/,
    "not-found",
  ],
  [/already has an active writer|is closing; retry|ActiveTurnNotSteerable|cannot steer/i, "busy"],
  [/exceeds the maximum length/, "limit"],
  [/authentication required|not logged in/i, "auth"],
  [/failed to (read|load) configuration/, "invalid"],
];

export function requestError(
  method: string,
  wire: { code: number; message: string; data?: unknown },
): CodexError {
  const { code, message, data } = wire;
  // A bad enum value is worded like an unknown method, so the method's own name decides.
  if (code === METHOD_NOT_FOUND || message.includes(`unknown variant \`${method}\``)) {
    const cure = "Check the name, or upgrade Codex.";
    return new CodexError(
      "unsupported",
      `${method} is unsupported by this Codex app-server. ${cure}`,
      { code, data },
    );
  }
  const byCode = code === OVERLOADED ? "overloaded" : code === INTERNAL ? "internal" : "invalid";
  const kind = KIND_BY_PROSE.find(([pattern]) => pattern.test(message))?.[1] ?? byCode;
  return new CodexError(kind, `${method} failed: ${message}`, { code, data });
}

/** Whether a resume failed because the thread is archived, which `thread/unarchive` undoes. */
export function isArchivedError(error: unknown): boolean {
  return error instanceof CodexError && error.message.includes("is archived");
}

/** Whether a request met a thread that Codex had unloaded, as it does soon after a socket drops. */
export function isUnloadedError(error: unknown): boolean {
  return error instanceof CodexError && /thread not (found|loaded)/.test(error.message);
}

/** Whether a thread's turns cannot be listed because its first is only just starting. */
export function isNotStoredYet(error: unknown): boolean {
  return error instanceof CodexError && error.message.includes("not materialized");
}

// `httpConnectionFailed` is not here, since Codex also gives it for a refused key or access program.
const KIND_BY_INFO: Record<string, ErrorKind> = {
  unauthorized: "auth",
  usageLimitExceeded: "quota",
  sessionBudgetExceeded: "quota",
  apiKeySpendLimitExceeded: "quota",
  projectSpendLimitExceeded: "quota",
  organizationSpendLimitExceeded: "quota",
  rateLimitExceeded: "overloaded",
  serverOverloaded: "overloaded",
  flexUnavailable: "overloaded",
  policyCapacityUnavailable: "overloaded",
  internalServerError: "overloaded",
  contextWindowExceeded: "context",
  modelNotFound: "model",
  badRequest: "model",
  cyberPolicy: "policy",
  bioPolicy: "policy",
  misalignmentPolicyViolation: "policy",
  tooManyDenials: "policy",
  inferenceHookDenied: "policy",
  sandboxError: "internal",
  activeTurnNotSteerable: "busy",
  responseStreamConnectionFailed: "connection",
  responseStreamDisconnected: "connection",
  responseTooManyFailedAttempts: "connection",
};

/** `retried` says that Codex is trying the request again. */
export function turnFailure(
  error: TurnError | null | undefined,
  retried: boolean = false,
): Failure {
  if (!error) return { kind: "internal", message: "Codex ended the turn without saying why." };
  const { additionalDetails } = error;
  const message = readable(error.message);
  const kind = kindOf(error, retried);
  const refusedItem = mayRefuseContent(kind, error) ? refusedItemOf(kind, error) : undefined;
  return {
    kind,
    message: additionalDetails ? `${message} (${readable(additionalDetails)})` : message,
    ...((kind === "connection" || kind === "timeout") && { source: "provider" }),
    ...(refusedItem && { refusedItem }),
  };
}

/** The statuses that are about what a request holds. */
const CONTENT_STATUSES = new Set([400, 413, 415, 422]);

function mayRefuseContent(kind: ErrorKind, error: TurnError): boolean {
  const status = statusOf(error) ?? 400;
  // OpenAI answers 404 for an item of the history that it has not stored.
  if (status === 404) return /\bitem with id\b/i.test(error.message);
  return kind === "model" && CONTENT_STATUSES.has(status) && !isIncompleteResponse(error.message);
}

/** A refusal that names the model or a setting of the request is no fault of the thread's. */
const NAMES_A_SETTING =
  /"param": ?"(model|reasoning|text|response_format|service_tier)|model_not_found|\bmodel\b[^.]{0,60} (is not supported|does not exist|not found)|not supported with the/i;

function refusedItemOf(
  kind: ErrorKind,
  { message, codexErrorInfo }: TurnError,
): Failure["refusedItem"] {
  // Refused within a stream, this reads as a broken connection.
  if (/encrypted[ _]content/i.test(message)) return "encrypted";
  if (kind !== "model" || codexErrorInfo === "modelNotFound") return undefined;
  if (/image|audio|status 413/i.test(message)) return "attachment";
  return NAMES_A_SETTING.test(message) ? undefined : "unknown";
}

function kindOf(error: TurnError, retried: boolean): ErrorKind {
  const { message, codexErrorInfo: info } = error;
  const status = statusOf(error);
  const named = KIND_BY_INFO[typeof info === "string" ? info : (Object.keys(info ?? {})[0] ?? "")];
  if (named && named !== "connection") return named;
  if ((status ?? 400) < 429 && isPolicyRefusal(message)) return "policy";
  if (status) return kindOfStatus(status);
  return named ?? kindOfProse(message, retried);
}

export function statusOf({ message, codexErrorInfo: info }: TurnError): number | undefined {
  const [details] = Object.values(typeof info === "string" ? {} : (info ?? {}));
  const status = (details as { httpStatusCode?: number | null } | undefined)?.httpStatusCode;
  return status ?? statusIn(message);
}

function kindOfStatus(status: number): ErrorKind {
  if (status === 401 || status === 403) return "auth";
  if (status === 402) return "quota";
  if (status === 408) return "timeout";
  return status === 429 || status >= 500 ? "overloaded" : "model";
}

/** Whether a thread could not be loaded because its last turn ran under a permission profile that is gone. */
export function lacksSavedProfile(error: unknown): boolean {
  return error instanceof CodexError && error.message.includes("saved permission profile");
}
