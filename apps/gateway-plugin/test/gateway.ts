import * as rig from "@codex-harness/gateway-rig";
import { PLUGIN_FOLDER } from "./packed-plugin.ts";

export { API_KEY, MODELS } from "@codex-harness/gateway-rig";

/** The real gateway with our plugin: packed, or else loaded from this checkout. */
export function startGateway({ configure, packed = true, accounts } = {}) {
  return rig.startGateway(
    (config, scratch) => {
      if (packed) rig.installPacked(config, scratch, PLUGIN_FOLDER);
      else rig.loadPlugin(config, "codex-harness", PLUGIN_FOLDER);
      return configure?.(config, scratch);
    },
    { accounts },
  );
}
