import type { IncomingHttpHeaders } from "node:http";
import type { WebSocket } from "ws";
import { Reply, type ResponseStream } from "./reply.ts";
import { describeRequest, type ModelRequest } from "./request.ts";

type Frame = ModelRequest["body"] & {
  type: string;
  generate?: boolean;
  previous_response_id?: string;
  client_metadata?: Record<string, string>;
};

/**
 * Serves the Responses API on one socket. A request may hold only what is new since the socket's
 * last response, so it is made whole before `respond` sees it.
 */
export function serveWebSocket(
  socket: WebSocket,
  headers: IncomingHttpHeaders,
  respond: (reply: Reply) => void,
): void {
  const send = (event: object): void => socket.send(JSON.stringify(event));
  const stream: ResponseStream = {
    send,
    refuse: (status, body, more) => send({ type: "error", status, ...body, headers: more }),
    end() {},
    cut: () => socket.close(),
  };
  let last: Reply | undefined;

  socket.on("error", () => {});
  socket.on("message", (data: Buffer) => {
    const frame: Frame = JSON.parse(data.toString());
    const { type, generate = true, previous_response_id: previous, ...body } = frame;
    if (type === "response.interrupt")
      return last?.endWith("response.incomplete", {
        incomplete_details: { reason: "interrupted" },
      });
    if (previous && previous !== last?.id) {
      const error = { code: "previous_response_not_found", message: `No response ${previous}.` };
      return stream.refuse(400, { error }, {});
    }
    const earlier = previous && last ? [...last.request.body.input, ...last.output] : [];
    const whole = { ...body, input: [...earlier, ...body.input] };
    // What would be a header of each HTTP request is in the frame's metadata.
    const perRequest = { ...headers, ...body.client_metadata };
    last = new Reply(describeRequest("websocket", perRequest, whole), stream);
    if (generate) respond(last);
    else last.endWith("response.completed", {});
  });
}
