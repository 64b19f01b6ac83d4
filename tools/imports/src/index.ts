export { specifiersIn } from "./specifiers.ts";
