// One config for every package, which tsup finds by looking upwards from the package's folder.
import { globSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join } from "node:path";
import { defineConfig, type Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const library: Options = { dts: true };

/** The licences of what is bundled ask that their text goes with it. */
const licences: Plugin = {
  name: "licences",
  setup(build) {
    build.onEnd(({ metafile, outputFiles }) => {
      const folders = Object.keys(metafile?.inputs ?? {}).flatMap(
        (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
      );
      const text = [...new Set(folders)].sort().map(licenceOf).join("\n\n");
      const path = join(process.cwd(), "dist/THIRD-PARTY-LICENSES.txt");
      outputFiles?.push({ path, text, contents: Buffer.from(text), hash: "" });
    });
  },
};

function licenceOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8");
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = globSync("[Ll][Ii][Cc][Ee][Nn]*", { cwd: folder }).map(read);
  return [`===== ${name} ${version} (${license}) =====`, ...texts].join("\n\n");
}

/** Turns each `require` of a Node module into an import, since an ES module has no `require`. */
const builtinsAsImports: Plugin = {
  name: "builtins-as-imports",
  setup(build) {
    build.onResolve({ filter: /^[\w:/]+$/ }, ({ kind, path, importer }) => {
      if (kind !== "require-call" || !isBuiltin(path)) return undefined;
      // A copy for each package. A shared one would be one more chunk for every program to load.
      const owner = /.*node_modules[\\/]([^\\/]+)/.exec(importer)?.[1];
      return { path: path.replace(/^node:/, ""), namespace: "builtin", suffix: `?${owner}` };
    });
    build.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `import builtin from "node:${path}"; module.exports = builtin;`,
    }));
  },
};

/**
 * The client carries its CommonJS dependencies as ES modules, or a user's own ES bundle would fail
 * on them. It carries `host-tools` and `secrets` too, so that it installs with the protocol alone.
 */
const client: Options = {
  esbuildPlugins: [builtinsAsImports, licences],
  target: "node20",
  // Under these paths their types count as the client's own, and go into its declarations.
  dts: {
    compilerOptions: {
      rootDir: "..",
      paths: {
        "@codex-harness/host-tools": ["../host-tools/src/index.ts"],
        "@codex-harness/secrets": ["../secrets/src/index.ts"],
      },
    },
  },
};

/** An app lists what it bundles as dev dependencies, so that its one tarball installs alone. */
const app: Options = {
  esbuildPlugins: [licences],
  // The bundled `ws` and `vscode-jsonrpc` are CommonJS.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};

/** The gateway deletes a plugin's files on a reload, while code from them still runs. */
const plugin: Options = { splitting: false };

export default defineConfig({
  entry: globSync("src/{index,internal/index,main,schemas,catalogue,sources,zod,setup/main}.ts"),
  format: "esm",
  platform: "node",
  target: "node24",
  clean: true,
  // `node:sqlite` has no name without the prefix.
  removeNodeProtocol: false,
  ...(basename(dirname(process.cwd())) === "apps" ? app : library),
  ...(basename(process.cwd()) === "client" && client),
  ...(basename(process.cwd()) === "gateway-plugin" && plugin),
});
