import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { isRelative, specifiersIn } from "./specifiers.ts";

/** One file's import of a file in another folder. Both paths start from the package's folder. */
export interface Import {
  from: string;
  to: string;
}

/** For each folder in a cycle, in order, the imports that lead to the next folder. */
export type Cycle = Import[][];

/** By the importing folder, and then by the imported one. */
type FolderGraph = Map<string, Map<string, Import[]>>;

const ENTRY_FILES = ["src/index.ts", "src/main.ts", "src/start.ts"];

/** The shortest cycle through each import that is in one. Each folder counts apart from its subfolders. */
export function folderCycles(packageFolder: string): Cycle[] {
  const graph = readFolderGraph(packageFolder);
  const cycles = new Map<string, Cycle>();
  for (const [folder, imported] of graph) {
    for (const [next, imports] of imported) {
      const wayBack = shortestPath(graph, next, folder);
      if (!wayBack) continue;
      const cycle = [imports, ...wayBack];
      const key = foldersOf(cycle).toSorted().join();
      if (!cycles.has(key)) cycles.set(key, cycle);
    }
  }
  return [...cycles.values()];
}

export function foldersOf(cycle: Cycle): string[] {
  return [...new Set(cycle.flat().map(({ from }) => folderOf(from)))];
}

/** An entry file stands above the folders, so it may import them all, and none may import it back. */
function folderOf(file: string): string {
  return ENTRY_FILES.includes(file) ? file : dirname(file);
}

function readFolderGraph(packageFolder: string): FolderGraph {
  const files = globSync("{src,generator}/**/*.ts", {
    cwd: packageFolder,
    exclude: ["**/*.test.ts"],
  });
  const imports = files
    .toSorted()
    .flatMap((from) =>
      specifiersIn(join(packageFolder, from))
        .filter(isRelative)
        .map((specifier) => ({ from, to: join(dirname(from), specifier) })),
    )
    .filter(({ from, to }) => folderOf(from) !== folderOf(to));
  const graph: FolderGraph = new Map();
  for (const [folder, outgoing] of Map.groupBy(imports, ({ from }) => folderOf(from)))
    graph.set(
      folder,
      Map.groupBy(outgoing, ({ to }) => folderOf(to)),
    );
  return graph;
}

function shortestPath(graph: FolderGraph, start: string, goal: string): Import[][] | undefined {
  // A map's iterator visits the entries that are added meanwhile, so this searches breadth first.
  const paths = new Map<string, Import[][]>([[start, []]]);
  for (const [folder, path] of paths) {
    if (folder === goal) return path;
    for (const [next, imports] of graph.get(folder) ?? [])
      if (!paths.has(next)) paths.set(next, [...path, imports]);
  }
  return undefined;
}
