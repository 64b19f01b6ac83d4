import { readFileSync, statSync } from "node:fs";
import { registerHooks } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { LARGEST_FILE_BYTES } from "./files.ts";
import { decodeText, tooLarge } from "./text.ts";

/** A path, a URL, or one of the package's own `#` names. Anything else names another package. */
const LOCAL_SPECIFIER = /^(?:[./#]|file:|[A-Za-z]:\\)/;

/** Imports a plugin, and adds to `files` its own and each local module that it imports while it loads. */
export async function importPlugin(
  path: string,
  files: Set<string>,
): Promise<Record<string, unknown>> {
  const entry = pathToFileURL(path).href;
  const hooks = registerHooks({
    resolve(specifier, context, next) {
      const resolved = next(specifier, context);
      const { parentURL = "" } = context;
      const fromPlugin = parentURL.startsWith("file:") && files.has(fileURLToPath(parentURL));
      const isLocal = specifier === entry || (fromPlugin && LOCAL_SPECIFIER.test(specifier));
      if (isLocal && resolved.url.startsWith("file:")) {
        const file = fileURLToPath(resolved.url);
        requireText(file);
        files.add(file);
      }
      return resolved;
    },
  });
  try {
    return await import(entry);
  } finally {
    hooks.deregister();
  }
}

// Node reads a stray byte as U+FFFD, and a rule with that in it would never match.
function requireText(file: string): void {
  if (/\.(node|wasm)$/.test(file)) return;
  if (statSync(file).size > LARGEST_FILE_BYTES) throw tooLarge(file, LARGEST_FILE_BYTES);
  decodeText(readFileSync(file), file);
}
