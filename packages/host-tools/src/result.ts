// From whatever a tool returns or throws to the text and images that the model reads.
import { messageOf } from "@codex-harness/protocol";
import { isRecord } from "./schema/json-schema.ts";
import { bytesAsText, jsonTextOf } from "./value-text.ts";

export type ToolContent =
  | { type: "text"; text: string }
  /** `data` is base64. */
  | { type: "image"; data: string; mimeType: string };

export interface ToolResult {
  content: ToolContent[];
  isError?: boolean | undefined;
}

/** The model is told that a larger result was too large. */
const LARGEST_RESULT_MIB = 32;
const LARGEST_RESULT_BYTES = LARGEST_RESULT_MIB * 1024 * 1024;
const MCP_BLOCKS = new Set<unknown>(["text", "image", "audio", "resource", "resource_link"]);
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)\b/;

/** Runs a tool's code, and gives the result as the model is to read it. */
export async function resultForModel(run: () => unknown): Promise<ToolResult> {
  const { content, isError } = withinLimit(await toolResultOf(run));
  // The model is shown the content and never `isError`, so a failure must be put in words.
  const label = isError ? [text("Error: the tool failed.")] : [];
  return { content: [...label, ...content], isError };
}

function withinLimit(result: ToolResult): ToolResult {
  const bytes = result.content.reduce(
    (sum, part) => sum + Buffer.byteLength(part.type === "text" ? part.text : part.data),
    0,
  );
  if (bytes <= LARGEST_RESULT_BYTES) return result;
  const why = `It ran, but its result of ${bytes} bytes is over the limit of ${LARGEST_RESULT_MIB} MiB. Ask for less.`;
  return { content: [text(why)], isError: true };
}

/** Runs a tool's code, and gives whatever it returns or throws as a `ToolResult`. */
export async function toolResultOf(run: () => unknown): Promise<ToolResult> {
  let value: unknown;
  try {
    value = await run();
  } catch (error) {
    return { content: [text(describeThrown(error))], isError: true };
  }
  // Told only that it failed, the model would run it again.
  return resultOf(value).catch((error: unknown) => ({
    content: [text(`The tool ran, but its result could not be read: ${describeThrown(error)}`)],
  }));
}

function describeThrown(error: unknown): string {
  try {
    if (!(error instanceof Error)) return typeof error === "string" ? error : jsonTextOf(error);
    // Its other fields are left out, since an HTTP client's error holds the request's credentials.
    const { message, name, code, cause } = error as NodeJS.ErrnoException;
    const details = [code, cause instanceof Error && cause.message].filter(
      (detail) => detail && !message.includes(String(detail)),
    );
    return (message || name) + (details.length > 0 ? ` (${details.join(": ")})` : "");
  } catch {
    return messageOf(error);
  }
}

async function resultOf(value: unknown): Promise<ToolResult> {
  if (typeof value === "string") return { content: [text(value)] };
  if (value === undefined) return { content: [text("Done.")] };
  if (typeof value === "function") throw new Error("It is a function.");
  if (typeof value !== "object" || value === null) return { content: [text(jsonTextOf(value))] };
  if (value instanceof Uint8Array) return { content: [text(bytesAsText(value))] };
  if (isStream(value)) return { content: [await drained(value)] };
  if (isIterator(value)) return { content: [await drained(asLines(value))] };
  // By their tags, since naming `Response` would load Node's whole HTTP client.
  const tag = (value as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
  if (tag === "Response") return responseResult(value as Response);
  if (value instanceof Blob) return { content: [await drained(value.stream(), value.type)] };
  return mcpResult(value) ?? { content: [text(jsonTextOf(value))] };
}

/** A page of an API's results is often iterable too, but iterating would fetch every later page. */
function isStream(value: object): value is AsyncIterable<unknown> {
  const isPage = ["data", "items", "results"].some((key) => Array.isArray(Object(value)[key]));
  return Symbol.asyncIterator in value && !isPage;
}

function isIterator(value: object): value is Iterable<unknown> {
  return Symbol.iterator in value && typeof Object(value).next === "function";
}

/** An iterator's texts are separate items, as a Map's keys are, and not the pieces of one text. */
async function* asLines(items: Iterable<unknown>): AsyncGenerator {
  for (const item of items) yield typeof item === "string" ? `${item}\n` : item;
}

async function responseResult({ ok, status, headers, body }: Response): Promise<ToolResult> {
  const content = body ? [await drained(body, headers.get("content-type") ?? "")] : [];
  return { content: [text(`HTTP ${status}`), ...content], isError: !ok };
}

/** Bytes and text are joined, and any other items are listed. */
async function drained(
  stream: AsyncIterable<unknown>,
  mimeType: string = "",
): Promise<ToolContent> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const item of stream) {
    const chunk =
      item instanceof Uint8Array
        ? item
        : Buffer.from(typeof item === "string" ? item : `${jsonTextOf(item)}\n`);
    chunks.push(chunk);
    size += chunk.length || 1;
    if (size > LARGEST_RESULT_BYTES)
      throw new Error(`It is over the limit of ${LARGEST_RESULT_MIB} MiB. Ask for less.`);
  }
  return contentOfBytes(Buffer.concat(chunks), mimeType);
}

function contentOfBytes(bytes: Buffer, mimeType: string): ToolContent {
  const imageType = IMAGE_TYPE.exec(mimeType)?.[0];
  return imageType
    ? { type: "image", data: bytes.toString("base64"), mimeType: imageType }
    : text(bytesAsText(bytes));
}

/** Nothing, if the value is data that merely has a field named `content`. */
function mcpResult(value: object): ToolResult | undefined {
  const bare = [value].flat();
  if (bare.some(imageOf)) return { content: bare.flatMap(contentOfBlock) };
  const { content: blocks, isError, structuredContent, _meta, ...others } = Object(value);
  if (!Array.isArray(blocks)) return undefined;
  const hasOthers = Object.values(others).some((field) => field !== undefined);
  const isResult = hasOthers
    ? blocks.some(imageOf) || isError === true
    : blocks.length === 0 || isError === true || blocks.some((each) => MCP_BLOCKS.has(each?.type));
  if (!isResult) return undefined;
  const content = blocks.flatMap(contentOfBlock);
  // An MCP server usually repeats its structured content as text.
  const structured = structuredContent === undefined ? "" : jsonTextOf(structuredContent);
  if (structured && !content.some((part) => part.type === "text" && part.text === structured))
    content.push(text(structured));
  if (hasOthers) content.push(text(jsonTextOf(others)));
  return { content, ...(isError !== undefined && { isError: Boolean(isError) }) };
}

function contentOfBlock(block: unknown): ToolContent[] {
  const image = imageOf(block);
  if (image) return [image];
  if (!isRecord(block)) return [text(typeof block === "string" ? block : jsonTextOf(block))];
  if (block.type === "text" && typeof block.text === "string") return [text(block.text)];
  if (block.type === "audio") return [text("[Audio, which cannot be passed on]")];
  const { blob, ...resource } = isRecord(block.resource) ? block.resource : {};
  if (typeof blob !== "string") return [text(jsonTextOf(block))];
  const bytes = Buffer.from(blob, "base64");
  return [text(jsonTextOf(resource)), contentOfBytes(bytes, String(resource.mimeType))];
}

/** An image block as MCP, the AI SDK or Anthropic's API writes it. */
function imageOf(block: unknown): ToolContent | undefined {
  if (!isRecord(block) || block.type !== "image") return undefined;
  const { data, mimeType, mediaType, media_type } = isRecord(block.source) ? block.source : block;
  const encoded = data instanceof Uint8Array ? Buffer.from(data).toString("base64") : data;
  if (typeof encoded !== "string" || !encoded) return undefined;
  const [prefix = "", typeInUrl] = /^data:([^;,]+);base64,/.exec(encoded) ?? [];
  const type = typeInUrl ?? mimeType ?? mediaType ?? media_type;
  if (typeof type !== "string") return undefined;
  return { type: "image", data: encoded.slice(prefix.length), mimeType: type };
}

export function imageUrlOf({ mimeType, data }: Extract<ToolContent, { type: "image" }>): string {
  return `data:${mimeType};base64,${data}`;
}

function text(words: string): ToolContent {
  return { type: "text", text: words };
}
