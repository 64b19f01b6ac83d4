// One config for every package, which tsup finds by looking upwards from the package's folder.
import { globSync } from "node:fs";
import { basename, dirname } from "node:path";
import { defineConfig, type Options } from "tsup";

const library: Options = { dts: true };

/** An app lists what it bundles as dev dependencies, so that its one tarball installs alone. */
const app: Options = {
  // The bundled `ws` and `vscode-jsonrpc` are CommonJS.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};

export default defineConfig({
  entry: globSync("src/{index,main,schemas,catalogue,setup/main}.ts"),
  format: "esm",
  platform: "node",
  target: "node24",
  clean: true,
  // `node:sqlite` has no name without the prefix.
  removeNodeProtocol: false,
  ...(basename(dirname(process.cwd())) === "apps" ? app : library),
});
