import { join } from "node:path";
import { MODELS, says, thinks } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { harnessRig, picture } from "../../test/rig.ts";

const refuses = (reply) =>
  reply.item({ type: "message", role: "assistant", content: [{ type: "refusal", refusal: "No" }] });

test("whatever Codex drops from a turn's input or reply is said, for that turn alone", async () => {
  const skill = ".agents/skills/tides/SKILL.md";
  const rig = await harnessRig({
    model: MODELS.plain,
    files: { [skill]: "---\nname: tides\ndescription: Tides\n---\nRead the tide table." },
  });
  const [whole, fine] = [picture(1), says("Fine")];
  const citation = "<oai-mem-citation><citation_entries></citation_entries></oai-mem-citation>";
  for (const [attachment, step, notice] of [
    [[], thinks("Hm"), /no answer/],
    [[], refuses, /no answer/],
    [[], says("Write <oai-mem-citation> and go on"), /cut it out: <oai-mem-citation> and go on$/],
    [[], says(`Fine${citation}`), undefined],
    [{ ...whole, data: whole.data.slice(0, 48) }, fine, /attachment.*could not be processed/],
    [{ type: "localImage", path: "/no/a.png" }, fine, /attachment.*\/no\/a\.png/],
    [{ type: "audio", url: "data:audio/wav;base64,UklGRg==" }, fine, /takes no audio/],
    [{ type: "skill", name: "nope", path: "/no/SKILL.md" }, fine, /skill \/no\/SKILL\.md/],
    [{ type: "mention", name: "a", path: "/a.txt" }, fine, /mention of \/a\.txt/],
    [[whole, { type: "skill", name: "tides", path: join(rig.cwd, skill) }], fine, undefined],
  ]) {
    rig.model.script(step);
    const { status, notices } = await rig.run(["Look", attachment].flat());
    expect([status, notices]).toEqual(["completed", notice ? [expect.stringMatching(notice)] : []]);
  }
});
