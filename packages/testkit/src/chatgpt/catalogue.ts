import { MODELS } from "./models.ts";
import type { AccountModel } from "./account.ts";

/** A row of the service's model list, with the traits that Codex's own list gives that tool style. */
export function catalogueRow({ id, efforts }: Required<AccountModel>, index: number): object {
  const codeMode = {
    tool_mode: "code_mode_only",
    use_responses_lite: true,
    multi_agent_version: "v2",
  };
  return {
    slug: id,
    display_name: id,
    description: "A scripted model.",
    base_instructions: "You are a scripted model.",
    priority: index,
    visibility: "list",
    supported_in_api: true,
    default_reasoning_level: efforts[0],
    supported_reasoning_levels: efforts.map((effort) => ({ effort, description: effort })),
    shell_type: "unified_exec",
    apply_patch_tool_type: "freeform",
    truncation_policy: { mode: "tokens", limit: 10_000 },
    context_window: 272_000,
    input_modalities: ["text", "image"],
    experimental_supported_tools: [],
    support_verbosity: false,
    supports_search_tool: true,
    // Codex has a thread compacted when it goes to a model with another hash.
    comp_hash: id === MODELS.plain ? "2911" : "3000",
    ...(id !== MODELS.plain && codeMode),
  };
}
