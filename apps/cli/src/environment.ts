import untildify from "untildify";

const PATH_VARIABLES = [
  "CODEX_HARNESS_HOME",
  "CODEX_HARNESS_BIN",
  "CODEX_HOME",
  "XDG_STATE_HOME",
  "XDG_CACHE_HOME",
];

/** No shell expands the `~` in a service's file, an `.env` file or a quoted value. */
export function expandHomeInEnvironment(): void {
  for (const name of PATH_VARIABLES) {
    const value = process.env[name];
    if (value) process.env[name] = untildify(value);
  }
}
