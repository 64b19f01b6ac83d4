/** An image or a sound, as a `data:` URL. */
interface Media {
  type: "image" | "audio";
  url: string;
}

/** Texts and media as the content of a Responses API item. An empty text is left out. */
export function itemContent(
  role: "user" | "assistant",
  texts: readonly string[],
  media: readonly Media[] = [],
): object[] {
  const textType = role === "user" ? "input_text" : "output_text";
  return [
    ...texts.filter(Boolean).map((text) => ({ type: textType, text })),
    ...media.map(({ type, url }) => ({ type: `input_${type}`, [`${type}_url`]: url })),
  ];
}

/** An earlier message as a Responses API item, which is what `thread/inject_items` takes. */
export function messageItem(
  role: "user" | "assistant",
  texts: readonly string[],
  media: readonly Media[] = [],
): { type: "message"; role: string; content: object[] } {
  return { type: "message", role, content: itemContent(role, texts, media) };
}
