import { tool } from "@codex-harness/client";
import { z } from "zod";

const description = "Reads a ticket";
const input = z.object({ id: z.number(), project: z.string().default("main") });
const run = ({ id, project }) => `${id} in ${project}`;

export default {
  tools: [
    tool({ name: "made", description, input, run }),
    { name: "plain", description, input, run },
    { name: "with_zod", description, parameters: input, execute: run },
    {
      name: "with_json_schema",
      description,
      parameters: { type: "object", properties: { id: { type: "number" } } },
      execute: ({ id }) => id,
    },
  ],
  output: z.object({ open: z.number().nonnegative().default(0) }),
};
