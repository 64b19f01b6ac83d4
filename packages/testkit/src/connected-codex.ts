import { type ScratchCodex, scratchCodex, type ScratchOptions } from "./scratch-codex.ts";

export interface ConnectedCodex<Client> extends ScratchCodex {
  readonly codex: Client;
  /** The tool results in the main thread's latest request to the model. */
  outputs(): string[];
}

/**
 * Makes a test's rig from a client's `connect` and the test runner's clean-up hook. Each call of it
 * gives a scratch home, with a client connected, until the test ends.
 */
export function codexRig<Client extends AsyncDisposable>(
  connect: (options: { env: Record<string, string> }) => Promise<Client>,
  onTestFinished: (cleanUp: () => Promise<void>) => void,
): (
  options?: ScratchOptions & { env?: Record<string, string> },
) => Promise<ConnectedCodex<Client>> {
  return async ({ env, ...options } = {}) => {
    const resources = new AsyncDisposableStack();
    onTestFinished(() => resources.disposeAsync());
    const scratch = resources.use(await scratchCodex(options));
    return {
      ...scratch,
      codex: resources.use(await connect({ env: { ...scratch.env, ...env } })),
      outputs: () =>
        scratch.model.requests.findLast(({ caller }) => caller === "main")?.toolOutputs ?? [],
    };
  };
}
