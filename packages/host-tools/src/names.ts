// Codex refuses a whole thread for one name that it dislikes. Such a name is declared in an escaped
// form that needs no table to undo, so that a stored call is shown under the tool's own name too.

const MARK = "tool__";
const RESERVED = /^mcp(__|$)/;
/** The Responses API keeps these for its own tools. */
const RESERVED_NAMESPACE =
  /^(api_tool|browser|computer|container|file_search|functions|image_gen|multi_tool_use|python|python_user_visible|submodel_delegator|terminal|tool_search|web)$/;

export const LONGEST_NAME = 128;
export const LONGEST_NAMESPACE = 64;

/** The name that the model calls a tool by. `others` are the names of the tools beside it. */
export function declaredToolName(name: string, others: readonly string[] = []): string {
  // Code mode writes a hyphen as an underscore, and then has only one of `a-b` and `a_b`.
  const hasTwin =
    name.includes("-") && others.some((other) => other !== name && inCode(other) === inCode(name));
  return hasTwin || mustEscape(name) ? escaped(name) : name;
}

/** Undoes `declaredToolName`. */
export function ownToolName(declared: string): string {
  if (!declared.startsWith(MARK)) return declared;
  const name = declared
    .slice(MARK.length)
    .replace(/_([\dA-F]{2,4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return escaped(name) === declared && (name.includes("-") || mustEscape(name)) ? name : declared;
}

/** The same for a name in one of Codex's hooks, which runs the namespace and the name together. */
export function ownToolNameInHook(joined: string): string {
  const start = RESERVED.test(joined) ? -1 : joined.indexOf(MARK);
  return start < 0 ? joined : joined.slice(0, start) + ownToolName(joined.slice(start));
}

export function declaredNamespace(namespace: string): string {
  return RESERVED_NAMESPACE.test(namespace) ? escaped(namespace) : declaredToolName(namespace);
}

function mustEscape(name: string): boolean {
  return /[^\w-]/.test(name) || RESERVED.test(name) || ownToolName(name) !== name;
}

function escaped(name: string): string {
  const hex = (char: string): string => char.charCodeAt(0).toString(16).toUpperCase();
  return MARK + name.replace(/\W|_(?=[\dA-F]{2})/g, (char) => `_${hex(char).padStart(2, "0")}_`);
}

function inCode(name: string): string {
  return name.replaceAll("-", "_");
}
