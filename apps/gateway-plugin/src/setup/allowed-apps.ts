// The official plugin's `codexPlugins`, as our `apps.allow`. A plugin has the name of its connector.
import { type Table, tableAt } from "./written-config.ts";

interface AllowedApps {
  /** Absent if the official plugin had no such settings. */
  allow?: string[];
  /** What is not carried over, and why. */
  left: string[];
}

export function allowedApps(codexPlugins: Table): AllowedApps {
  if (Object.keys(codexPlugins).length === 0) return { left: [] };
  const allow = new Set<string>();
  const left: string[] = [];
  if (codexPlugins.enabled !== true) return { allow: [], left };
  if (codexPlugins.allow_all_plugins === true)
    left.push("codexPlugins.allow_all_plugins: name each connector that you want in apps.allow");
  for (const key of Object.keys(tableAt(codexPlugins, "plugins"))) {
    const entry = tableAt(codexPlugins, "plugins", key);
    const { enabled, marketplaceName, pluginName } = entry;
    // The official plugin ignores an entry that lacks either name.
    if (enabled === false || !marketplaceName || typeof pluginName !== "string") continue;
    const destructive = entry.allow_destructive_actions ?? codexPlugins.allow_destructive_actions;
    // We have no such limit for one app, so listing it could let the model do what it could not before.
    if ((destructive ?? true) === true) allow.add(pluginName.replace(/@.*/, ""));
    else
      left.push(
        `codexPlugins.plugins.${key}: its limit on destructive actions has no equal here. Add it to apps.allow if appServer.mode and nativeTools.deny guard it well enough`,
      );
  }
  return { allow: [...allow], left };
}
