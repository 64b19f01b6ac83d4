// Sorts the official plugin's settings by whether our schema takes them.
import { settingsSchema } from "@codex-harness/harness";
import { allowedApps } from "./allowed-apps.ts";
import { isTable, type Table, tableAt } from "./written-config.ts";

export interface CarryOver {
  settings: Table;
  /** Keys only, here and below, since a value may be a secret. */
  carried: string[];
  left: string[];
}

export function carryOver({ codexPlugins, ...rest }: Table): CarryOver {
  const { allow, left } = allowedApps(isTable(codexPlugins) ? codexPlugins : {});
  const official = { ...rest, ...(allow && { apps: { allow } }) };
  const settings: Table = structuredClone(official);
  for (const issue of settingsSchema.safeParse(official, { reportInput: true }).error?.issues ??
    []) {
    // Only the gateway knows a variable's value, and it checks that itself.
    if (typeof issue.input === "string" && issue.input.includes("${")) continue;
    const path = issue.path.map(String);
    const unknown = issue.code === "unrecognized_keys";
    // A list or a table of headers goes whole or not at all.
    const refused = unknown ? issue.keys.map((key) => [...path, key]) : [settingOf(official, path)];
    for (const keys of refused) {
      delete tableAt(settings, ...keys.slice(0, -1))[String(keys.at(-1))];
      left.push(`${keys.join(".")}: ${unknown ? "no such setting here" : issue.message}`);
    }
  }
  const carried = Object.entries(settings).flatMap(([key, value]) =>
    isTable(value) ? Object.keys(value).map((inner) => `${key}.${inner}`) : [key],
  );
  return { settings, carried, left: [...new Set(left)] };
}

function settingOf(official: Table, path: string[]): string[] {
  return path.slice(0, isTable(official[String(path[0])]) ? 2 : 1);
}
