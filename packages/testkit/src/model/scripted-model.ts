import { EventEmitter, once } from "node:events";
import type { Account } from "../chatgpt/account.ts";
import { refusalOf } from "./refusals.ts";
import type { Reply, Step } from "./reply.ts";
import type { Caller, ModelRequest } from "./request.ts";
import { type ServiceOptions, startService } from "./service.ts";

export interface ScriptedModel extends AsyncDisposable {
  /** The base URL, ending in `/v1`. */
  readonly url: string;
  /** In ChatGPT mode, the HTTPS URL of the backend, ending in `/backend-api`. */
  readonly chatGptUrl: string | undefined;
  /** The accounts of ChatGPT mode. */
  readonly accounts: readonly Account[];
  /** Every request so far, oldest first. Those that only warm a socket up are left out. */
  readonly requests: ModelRequest[];
  /** Those of them that were refused as OpenAI would refuse them. They took no step of a script. */
  readonly refused: ModelRequest[];
  /** Queues steps for the main thread, one for each request. */
  script(...steps: Step[]): void;
  scriptFor(caller: Caller, ...steps: Step[]): void;
  /** Plays this step whenever a script has run out. Without one, the request fails. */
  otherwise(step: Step): void;
  /** Plays `step`, and no step of a script, for every request that passes `test`. Returns the undo. */
  whenever(test: (request: ModelRequest) => unknown, step: Step): () => void;
  /** Resolves with the next request to arrive. */
  nextRequest(): Promise<ModelRequest>;
  close(): Promise<void>;
}

/** Serves a Responses API on loopback that plays a script in place of a model. */
export async function startScriptedModel(
  script: Step[] = [],
  options: ServiceOptions = {},
): Promise<ScriptedModel> {
  const { accounts = [] } = options;
  const scripts: Partial<Record<Caller, Step[]>> = { main: [...script] };
  const standingRules = new Set<{ test(request: ModelRequest): unknown; step: Step }>();
  const requests: ModelRequest[] = [];
  const refused: ModelRequest[] = [];
  const arrivals = new EventEmitter();
  let fallback: Step | undefined;

  function stepFor(request: ModelRequest): Step {
    const account = accounts.find(({ id }) => id === request.account);
    const refusal = refusalOf(request, account);
    if (refusal) {
      refused.push(request);
      return (reply) => reply.refuse(400, refusal);
    }
    const step =
      standingRules.values().find(({ test }) => test(request))?.step ??
      scripts[request.caller]?.shift() ??
      fallback;
    if (!step) throw new Error(`The script has no step left for the "${request.caller}" caller.`);
    return step;
  }

  async function respond(reply: Reply): Promise<void> {
    requests.push(reply.request);
    arrivals.emit("request", reply.request);
    try {
      await reply.play(stepFor(reply.request));
      reply.complete();
    } catch (error) {
      // The fault is the model's, and is worded so that no client looks for it in its history.
      reply.reject(400, { message: `Scripted model: ${String(error)}`, param: "model" });
    }
  }

  const { url, chatGptUrl, close } = await startService((reply) => void respond(reply), options);
  const scriptFor = (caller: Caller, ...steps: Step[]): void =>
    void (scripts[caller] ??= []).push(...steps);
  return {
    url,
    chatGptUrl,
    accounts,
    requests,
    refused,
    script: (...steps) => scriptFor("main", ...steps),
    scriptFor,
    otherwise: (step) => void (fallback = step),
    whenever(test, step) {
      const rule = { test, step };
      standingRules.add(rule);
      return () => void standingRules.delete(rule);
    },
    nextRequest: async () => (await once(arrivals, "request"))[0],
    close,
    [Symbol.asyncDispose]: close,
  };
}
