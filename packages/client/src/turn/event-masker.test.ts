import { Secrets } from "@codex-harness/secrets";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { EventMasker } from "./event-masker.ts";

const RANDOM = "q7Zk2mXv9Lp4Rt8Wb3Nc";

function knowing(env) {
  const secrets = new Secrets();
  secrets.addEnvironment(env);
  return secrets;
}

test("however interleaved streams are cut into deltas, each adds up to its masked whole", () => {
  const secrets = knowing({ A_KEY: "abababab-1", B_KEY: "abababab-1-more", C_KEY: "ключ-секрет" });
  const pieces = fc.constantFrom("abababab-1", "ab", "-more", "ключ-секрет", "к", " ");
  const texts = fc.array(pieces).map((each) => each.join(""));
  return fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 12 }), (text, size) => {
      const events = [];
      const masker = new EventMasker(secrets, (event) => events.push(event));
      for (let at = 0; at < text.length; at += size) {
        const delta = text.slice(at, at + size);
        masker.push({ type: "text", itemId: "m", phase: "answer", delta });
        for (const id of ["a", "b"]) masker.push({ type: "tool", phase: "output", id, delta });
      }
      for (const id of ["a", "b"])
        masker.push({ type: "tool", phase: "end", id, status: "completed", output: text });
      masker.push({ type: "message", itemId: "m", phase: "answer", text });
      const whole = text.replace(/abababab-1(-more)?|ключ-секрет/g, "[redacted]");
      for (const id of ["m", "a", "b"]) {
        const own = events.filter((event) => (event.itemId ?? event.id) === id);
        const last = own.pop();
        const joined = own.map(({ delta }) => delta).join("");
        expect([joined, last.text ?? last.output]).toEqual([whole, whole]);
      }
    }),
  );
});

test("a stream that is cut short gives up an ordinary ending, but not most of a secret", () => {
  const deltas = [];
  const masker = new EventMasker(knowing({ A_KEY: RANDOM }), ({ delta }) => deltas.push(delta));
  masker.push({ type: "reasoning", itemId: "r", delta: "Iraq" });
  masker.push({ type: "text", itemId: "m", delta: `It is ${RANDOM.slice(0, -1)}` });
  masker.end();
  expect(deltas).toEqual(["Ira", "q", "It is ", "[redacted]"]);
});
