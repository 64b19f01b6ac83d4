import { styleText } from "node:util";
import type { EditorTheme, MarkdownTheme } from "@earendil-works/pi-tui";
import type { Style } from "../terminal.ts";

const styled =
  (style: Style) =>
  (text: string): string =>
    styleText(style, text);
const [dim, cyan, bold] = [styled("dim"), styled("cyan"), styled("bold")];

export const EDITOR_THEME: EditorTheme = {
  borderColor: dim,
  selectList: {
    selectedPrefix: cyan,
    selectedText: cyan,
    description: dim,
    scrollInfo: dim,
    noMatch: dim,
  },
};

export const MARKDOWN_THEME: MarkdownTheme = {
  heading: bold,
  bold,
  italic: styled("italic"),
  strikethrough: styled("strikethrough"),
  underline: styled("underline"),
  code: cyan,
  codeBlock: cyan,
  codeBlockBorder: dim,
  // So that code copies as it was written.
  codeBlockIndent: "",
  quote: styled("italic"),
  quoteBorder: dim,
  hr: dim,
  listBullet: dim,
  link: cyan,
  linkUrl: dim,
  // A link's address is always shown, never hidden behind the model's words for it.
  resolveLink: () => undefined,
};
