/** A model for each of Codex's tool styles. */
export const MODELS = { plain: "gpt-5.5", code: "gpt-6.3-astra" } as const;
