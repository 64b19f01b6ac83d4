import type { Model } from "./generated/types.ts";

/** What is known of a model without asking a server. */
export type ModelSummary = Pick<Model, "id" | "displayName" | "hidden" | "inputModalities">;
