import { CodexError } from "@codex-harness/client";
import { inheritedNames, nameMeant, whyNotAnObject } from "./object-shape.ts";
import { HOOK_NAMES, type HookName, type Hooks } from "./hooks.ts";

/** Throws unless `hooks` is well formed, since a mistyped hook must not pass as no policy at all. */
export function checkHooks(hooks: Hooks): Hooks {
  const problem = whyNotAnObject(hooks);
  if (problem) refuse(`hooks must be an object of functions: ${problem}`);

  // A class may have helper methods, so its other names are refused only if they look like hooks,
  // or if it has no hook at all.
  const hasHook = HOOK_NAMES.some((name) => hooks[name]);
  const inherited = inheritedNames(hooks).filter((name) => !hasHook || nameMeant(name, HOOK_NAMES));
  for (const name of [...Object.keys(hooks), ...inherited]) {
    if (name !== "timeoutMs" && !HOOK_NAMES.includes(name as HookName))
      refuse(`the hook "${name}" is not one of ${HOOK_NAMES.join(", ")}`);
  }
  for (const name of HOOK_NAMES) {
    if (hooks[name] !== undefined && typeof hooks[name] !== "function")
      refuse(`hooks.${name} must be a function`);
  }
  const { timeoutMs = Infinity } = hooks;
  if (typeof timeoutMs !== "number" || !(timeoutMs > 0))
    refuse("hooks.timeoutMs must be a number above 0");
  return hooks;
}

/** The names in `container`, its classes' included, that look like hooks. */
export function hookLikeNames(container: object): string[] {
  return [...Object.keys(container), ...inheritedNames(container)].filter((name) =>
    nameMeant(name, HOOK_NAMES),
  );
}

function refuse(problem: string): never {
  throw new CodexError("invalid", problem);
}
