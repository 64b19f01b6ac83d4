import { readFileSync } from "node:fs";
import ts from "typescript";

/** Everything that a file imports or exports from, as it is written. `import()` counts too. */
export function specifiersIn(file: string, { withTypes = true } = {}): string[] {
  const specifiers: string[] = [];
  const visit = (node: ts.Node): void => {
    if (!withTypes && isTypeOnly(node)) return;
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteral(specifier)) specifiers.push(specifier.text);
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest));
  return specifiers;
}

export function isRelative(specifier: string): boolean {
  return specifier.startsWith(".");
}

function isTypeOnly(node: ts.Node): boolean {
  if (ts.isImportDeclaration(node))
    return node.importClause?.phaseModifier === ts.SyntaxKind.TypeKeyword;
  if (ts.isExportDeclaration(node)) return node.isTypeOnly;
  return ts.isImportTypeNode(node);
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
