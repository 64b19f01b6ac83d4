// macOS hides the environment of Apple's own programs, such as its shells, so once a server has
// crashed nothing shows which of them it started. So they are recorded while it still runs.
import { outputLines, sendSignal } from "./processes.ts";

interface Listed {
  parent: number;
  group: number;
  /** Its number and its start time, since numbers are used again. */
  identity: string;
}

/** After each of these, the server or one of its commands may have a new child. */
const MAY_HAVE_SPAWNED =
  /"method":"(item\/started|turn\/completed|mcpServer\/startupStatus\/updated)"/;
/** A notification names its method first, and the rest of it may be megabytes long. */
const METHOD_WITHIN = 200;

/** The process groups of a server's commands and MCP servers, each of which leads one. */
export class ChildGroups {
  readonly #server: number;
  /** The identities of their members when last seen. */
  #members: Set<string> = new Set();
  #updating: Promise<unknown> = Promise.resolve();
  #isQueued: boolean = false;

  constructor(server: number) {
    this.#server = server;
  }

  onFrame(frame: string): void {
    if (this.#isQueued || !MAY_HAVE_SPAWNED.test(frame.slice(0, METHOD_WITHIN))) return;
    this.#isQueued = true;
    this.#updating = this.#updating.then(() => {
      this.#isQueued = false;
      return this.#update();
    });
  }

  /** Kills each group that still has a process that was seen in it. */
  async kill(): Promise<void> {
    await this.#updating;
    for (const group of await this.#update()) sendSignal(-group, "SIGKILL");
  }

  /** Lists the processes again, and resolves with the groups. */
  async #update(): Promise<Set<number>> {
    const all = await listWithPs();
    const ours = all.filter(
      ({ parent, identity }) => parent === this.#server || this.#members.has(identity),
    );
    const groups = new Set(ours.map(({ group }) => group));
    // What runs in the server's own group is killed with the server.
    groups.delete(this.#server);
    const members = all.filter(({ group }) => groups.has(group));
    if (all.length > 0) this.#members = new Set(members.map(({ identity }) => identity));
    return groups;
  }
}

async function listWithPs(): Promise<Listed[]> {
  const lines = await outputLines("/bin/ps", ["-A", "-o", "ppid=,pgid=,pid=,lstart="]);
  return lines.map((line) => {
    const [parent, group, ...identity] = line.trim().split(/ +/);
    return { parent: Number(parent), group: Number(group), identity: identity.join(" ") };
  });
}
