/** `/x/g`, or `/x/`. With more slashes and no flags, as in `/home/me/`, it is a path. */
const LITERAL = /^\s*\/(?:.+\/[dgimsuvy]+|(?:\\.|\[[^\]]*\]|[^/\\[])+\/)\s*$/;
/** JavaScript compiles these, from other dialects or its own `u` flag, and matches their letters. */
const FOREIGN_SYNTAX = /^(?:\[:[a-z]+:\]|\\[AZzhHKQRe]|\\[pPux]\{)$/;
const TOKEN = /\[:[a-z]+:\]|\\[pPux]\{|\\./g;

/** Why a `redact` pattern would not match what its writer meant. A miss would leak in silence. */
export function problemWithPattern(source: string): string | undefined {
  if (LITERAL.test(source))
    return "write the pattern without the slashes and flags around it. Use (?i:…) to ignore case, and [/] for a first slash that is part of the text";
  const foreign = source.match(TOKEN)?.find((token) => FOREIGN_SYNTAX.test(token));
  if (foreign)
    return `${foreign} would match only its own letters here. Use ^, $, \\s or a class such as [A-Za-z0-9]`;
  return compilesAndNeedsText(source)
    ? undefined
    : "expected a JavaScript regular expression that does not match empty text";
}

function compilesAndNeedsText(source: string): boolean {
  try {
    return !new RegExp(source).test("");
  } catch {
    return false;
  }
}

/** Without the `g` flag, or with `y`, a pattern would redact only its first match. */
export function matchingEverywhere(pattern: RegExp): RegExp {
  if (pattern.global && !pattern.sticky) return pattern;
  return new RegExp(pattern, `${pattern.flags.replace(/[gy]/g, "")}g`);
}
