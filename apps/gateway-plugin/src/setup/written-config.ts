// Reads the config as its author wrote it. `openclaw config get` will not do for copying settings:
// it masks secrets, expands `${VARIABLES}` and fills in defaults. Nor does it name included files.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import JSON5 from "json5";

export type Table = Record<string, unknown>;
/** Text by path. */
export type Files = Record<string, string>;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The table under `keys`, or an empty one. */
export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((parent, key) => (isTable(parent) ? parent[key] : undefined), value);
  return isTable(found) ? found : {};
}

export function readWrittenConfig(root: string): { config: unknown; files: Files } {
  const files: Files = {};

  function load(path: string, parents: string[]): unknown {
    if (parents.includes(path)) throw new Error(`${path} includes itself.`);
    files[path] = readFileSync(path, "utf8");
    return expand(JSON5.parse(files[path]));

    function expand(value: unknown): unknown {
      if (Array.isArray(value)) return value.map(expand);
      if (!isTable(value)) return value;
      const { $include = [], ...rest } = value;
      const own = Object.entries(rest).map(([key, child]) => [key, expand(child)]);
      const parts = [$include]
        .flat()
        .map((name) => load(resolve(dirname(path), String(name)), [...parents, path]));
      if (own.length > 0) parts.push(Object.fromEntries(own));
      return parts.reduce(merge, {});
    }
  }

  return { config: load(root, []), files };
}

/** As the gateway merges includes: lists are joined, and otherwise the later value wins. */
function merge(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return [...earlier, ...later];
  if (!isTable(earlier) || !isTable(later)) return later;
  const merged = Object.entries(later).map(([key, value]) => [key, merge(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(merged) };
}
