import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Application, Converter, type TypeDocOptions } from "typedoc";
import type { PluginOptions } from "typedoc-plugin-markdown";
import { type Pages, readPages } from "./pages.ts";
import { type Library, ROOT } from "./workspace.ts";

const MARKDOWN: PluginOptions = {
  hideBreadcrumbs: true,
  hidePageHeader: true,
  expandParameters: true,
  parametersFormat: "table",
};

const TYPEDOC: TypeDocOptions = {
  plugin: [import.meta.resolve("typedoc-plugin-markdown")],
  tsconfig: join(import.meta.dirname, "../tsconfig.api.json"),
  router: "module",
  readme: "none",
  sort: ["source-order"],
  groupOrder: ["Functions", "Classes", "Interfaces", "*"],
  // A source link has a line number, which would make the pages stale after almost any edit.
  disableSources: true,
  excludeExternals: true,
  // The protocol's generated types run to thousands, and Codex documents them itself.
  externalPattern: ["**/node_modules/**", "**/src/generated/**"],
  // `pnpm typecheck` does that, several times faster.
  skipErrorChecking: true,
  logLevel: "Error",
};

/** One page for each library, from the types and comments of all that it exports. */
export async function apiPages(libraries: readonly Library[]): Promise<Pages> {
  using folder = mkdtempDisposableSync(join(tmpdir(), "codex-harness-reference-"));
  const typedoc = await Application.bootstrapWithPlugins({
    ...TYPEDOC,
    ...MARKDOWN,
    entryPoints: libraries.map(({ entry }) => entry),
    basePath: join(ROOT, "packages"),
    out: join(folder.path, "api"),
  });
  // TypeDoc names a module by its path, such as `client/src`.
  typedoc.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.children ?? []) module.name = module.name.replace(/\/.*/, "");
  });
  const project = await typedoc.convert();
  if (project) await typedoc.generateOutputs(project);
  if (typedoc.logger.hasErrors()) throw new Error("TypeDoc could not read the libraries.");

  const pages = readPages(folder.path);
  // The reference has an index of its own.
  pages.delete(join("api", "README.md"));
  return pages;
}
