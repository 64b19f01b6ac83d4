import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { zstdDecompressSync } from "node:zlib";
import { Reply } from "./reply.ts";
import { describeRequest } from "./request.ts";

/** Reads one POST to the Responses API. The reply goes back as server-sent events. */
export async function replyOverHttp(
  incoming: IncomingMessage,
  http: ServerResponse,
): Promise<Reply> {
  const { headers } = incoming;
  const bytes = await buffer(incoming);
  const body = JSON.parse(
    (headers["content-encoding"] === "zstd" ? zstdDecompressSync(bytes) : bytes).toString(),
  );
  return new Reply(describeRequest("http", headers, body), {
    send(event) {
      if (!http.headersSent) http.writeHead(200, { "content-type": "text/event-stream" });
      http.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    },
    refuse(status, refusal, more) {
      if (!http.headersSent)
        http.writeHead(status, { "content-type": "application/json", ...more });
      http.end(JSON.stringify(refusal));
    },
    end: () => http.end(),
    cut: () => http.end(),
  });
}
