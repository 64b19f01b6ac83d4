import { type BareConnection, bareConnection } from "./bare-connection.ts";
import { commonReply, type Contender, type Target } from "./contender.ts";

export async function bareClient(
  target: Target,
  threads: number = 1,
  dynamicTools: object[] = [],
): Promise<Contender & Pick<BareConnection, "request">> {
  const connection = await bareConnection(target);
  const ids: string[] = [];
  while (ids.length < threads)
    ids.push(
      (await connection.request("thread/start", { cwd: target.cwd, dynamicTools })).result.thread
        .id,
    );
  return {
    ...connection,
    turn: (prompt) => commonReply(ids.map((id) => connection.turn(id, prompt))),
  };
}
