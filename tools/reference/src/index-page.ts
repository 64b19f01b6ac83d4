import type { Pages } from "./pages.ts";
import type { Library } from "./workspace.ts";

export function indexPage(libraries: readonly Library[], api: Pages): string {
  const links = libraries.map(({ name, description }) => {
    // A library that exports a namespace gets a folder of pages.
    const page = api.has(`api/${name}.md`) ? `api/${name}.md` : `api/${name}/README.md`;
    return `- [\`@codex-harness/${name}\`](${page}): ${description}.`;
  });
  return `# Reference

These pages are generated from the code. If you are new here, start with [the concepts](../concepts.md).

- [Settings](settings.md) has every key, with its type and default.
- [CLI commands](cli.md) has every command and flag.

## Libraries

${links.join("\n")}
`;
}
