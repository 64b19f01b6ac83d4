import { globSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import ts from "typescript";
import { readManifest } from "../workspace.ts";

/** Found on disk and spawned, never imported. */
const PROGRAMS = ["@openai/codex"];
const PACKAGE_NAME = /^(?:@[^/]+\/)?[^./][^/]*/;

/** Where an unpacked package's dependencies and the imports of its code and types disagree. */
export function importProblems(folder: string): string[] {
  const { dependencies, peerDependencies } = readManifest(folder);
  const declared = Object.keys({ ...dependencies, ...peerDependencies });
  const imported = new Set(
    globSync("dist/**/*.{js,d.ts}", { cwd: folder }).flatMap((file) =>
      packagesImportedBy(join(folder, file)),
    ),
  );
  return [
    ...[...imported]
      .filter((name) => !declared.includes(name))
      .map((name) => `imports ${name} without declaring it`),
    ...declared
      .filter((name) => !imported.has(name) && !PROGRAMS.includes(name))
      .map((name) => `declares ${name} without importing it`),
  ];
}

function packagesImportedBy(file: string): string[] {
  const isTypes = file.endsWith(".d.ts");
  const names: string[] = [];
  const visit = (node: ts.Node): void => {
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteral(specifier)) {
      if (!isBuiltin(specifier.text)) names.push(...(PACKAGE_NAME.exec(specifier.text) ?? []));
      else if (isTypes) names.push("@types/node");
    }
    if (isTypes && ts.isIdentifier(node) && node.text === "NodeJS") names.push("@types/node");
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest));
  return names;
}

// `ts.preProcessFile` only scans, and misses the imports that follow some regular expressions.
function specifierOf(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument))
    return node.argument.literal;
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword)
    return node.arguments[0];
  return undefined;
}
