// The tools that a host brings to one turn, set against those that the turn's thread was started with.
import { announce, hasDispatcher, splitPath, type ToolDigests, toolChanges } from "./changes.ts";
import { DISPATCHER_NAME, DISPATCHER_SERVER, toolDispatcher } from "./dispatcher.ts";
import { declaredToolName, ownToolNameInHook } from "./names.ts";
import { baseNamespace, DEFAULT_NAMESPACE, directNamespace } from "./namespaces.ts";
import type { AnyTool, Tool } from "./tool.ts";
import { type SchemaAdapter, type UsableTool, usableTools } from "./usable-tools.ts";

/** What a host stores about a thread's tools. */
export interface ThreadTools {
  /** The `toolDigests` of the tools that it was started with. */
  tools: ToolDigests;
  /** It was started without the dispatcher, and is given that as an MCP server. */
  needsToolServer?: boolean | undefined;
  /** Its model has changed to one that cannot search for tools. */
  cannotSearch?: boolean | undefined;
}

export interface OfferOptions {
  /** By default `host`. Check it once with `checkNamespace`. */
  namespace?: string | undefined;
  /** The thread that the conversation is on. Its namespace is kept, and wins over `namespace`. */
  thread?: ThreadTools | undefined;
  /** The names of tools to leave out without a notice. */
  exclude?: readonly string[] | undefined;
  /** Leaves all but the direct-only tools out of the prompt until the model searches for them. */
  searchable?: boolean | undefined;
  adaptSchema?: SchemaAdapter | undefined;
}

export type OfferedTool = UsableTool & { namespace: string };

const SERVED_NAMESPACE = `mcp__${DISPATCHER_SERVER}`;

export class ToolOffer {
  readonly namespace: string;
  readonly tools: readonly OfferedTool[];
  /** Why each of the host's other tools was left out. */
  readonly notices: string[];
  readonly #directNamespace: string;

  constructor(all: readonly AnyTool[], options: OfferOptions = {}) {
    const { thread, exclude = [], searchable = false, adaptSchema } = options;
    const [path] = Object.keys(thread?.tools ?? {});
    this.namespace = path
      ? baseNamespace(splitPath(path).namespace)
      : (options.namespace ?? DEFAULT_NAMESPACE);
    this.#directNamespace = directNamespace(this.namespace);
    const wanted = all.filter((tool) => !exclude.includes(tool?.name));
    const { tools, notices } = usableTools(wanted, { keyOf: ({ name }) => name, adaptSchema });
    this.notices = notices;
    this.tools = tools.map((tool) => ({
      ...tool,
      namespace: tool.directOnly ? this.#directNamespace : this.namespace,
      deferLoading: searchable && !tool.directOnly,
    }));
  }

  /** For the prompt of a thread whose tools are found by search. */
  get searchNote(): string {
    return `The host has tools of its own, in the ${this.namespace} namespace. Search for one before deciding that you cannot do something.`;
  }

  /** For loading a thread: a resume resends the calls that a dead host left open, and none may run twice. */
  declarations(): Tool[] {
    const own = this.tools.filter(({ name }) => name !== DISPATCHER_NAME);
    const dispatcher = toolDispatcher([], this.#directNamespace);
    return [...own, dispatcher].map((tool) => ({ ...tool, call: refuseCall }));
  }

  /** For running a turn. `guard` puts the host's policy around each tool. */
  implementations(guard: (tool: OfferedTool) => Tool): { tools: Tool[]; dispatcher: Tool } {
    const guarded = this.tools.map((tool) => guard(tool));
    const dispatcher = toolDispatcher(guarded, this.#directNamespace);
    // A tool may have become direct-only, or stopped being so, since the thread was started.
    const inBoth = [this.namespace, this.#directNamespace].flatMap((namespace) =>
      guarded.map((tool) => ({ ...tool, namespace })),
    );
    return { tools: [dispatcher, ...inBoth], dispatcher };
  }

  /** Whether any tool is new to the thread, or has other parameters than the thread knows. */
  needsDispatcher(thread: ThreadTools): boolean {
    const { added, changed } = toolChanges(thread.tools, this.tools);
    return added.length + changed.length > 0;
  }

  /** The prompt's section on how these tools differ from the thread's, or nothing if they do not. */
  announcement({ tools: declared, cannotSearch }: ThreadTools): string | undefined {
    const namespace = hasDispatcher(declared) ? this.#directNamespace : SERVED_NAMESPACE;
    return announce(toolChanges(declared, this.tools, cannotSearch), namespace);
  }

  /**
   * Whether a name in one of Codex's hooks is that of a host's tool. A policy skips such a hook, and
   * rules when the tool is called, so only the exact names of the thread's and the turn's tools count.
   */
  isHostTool(nameInHook: string, thread: ThreadTools): boolean {
    if (nameInHook === `${SERVED_NAMESPACE}__${DISPATCHER_NAME}`)
      return Boolean(thread.needsToolServer);
    if (!nameInHook.startsWith(this.namespace)) return false;
    return [...Object.keys(thread.tools).map(splitPath), ...this.tools].some(
      ({ namespace, name }) => nameInHook === ownToolNameInHook(namespace + declaredToolName(name)),
    );
  }
}

function refuseCall(): never {
  throw new Error("The turn that made this call has ended. It may already have run.");
}
