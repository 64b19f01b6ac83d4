// Seeded text, so that every run searches the same records.
import type { Role, TranscriptRecord, Transcripts } from "@codex-harness/transcript-mirror";

export const HUGE_SESSION: string = "huge";
/** The first to be written, so a search for the newest hits has everything else to get past. */
export const SMALL_SESSION: string = "small 0";
/** In the oldest record alone. */
export const RARE_WORD: string = "xylophone";

const SMALL_SESSION_RECORDS = 500;
const RECORDS_PER_TRANSACTION = 5000;
const ROLES: Role[] = ["user", "reasoning", "tool", "assistant"];

/** The most frequent first. */
const ENGLISH = [
  ..."the of and to in is that it for file test error".split(" "),
  ...Array.from({ length: 50_000 }, (_, rank) => `w${rank.toString(36)}`),
];
const CHINESE = [
  ..."的 文件 是 测试 错误 我们".split(" "),
  ...Array.from({ length: 3000 }, (_, rank) => String.fromCodePoint(0x7000 + rank)),
];

/** Half of the records go to one session, and the rest to small ones. One in ten is in Chinese. */
export function fill(transcripts: Transcripts, count: number): void {
  const random = seeded();
  let made = 0;
  const next = (): TranscriptRecord => {
    const index = made++;
    const length = 5 + Math.floor(random() ** 2 * 75);
    const text =
      index % 10 === 9
        ? wordsOf(CHINESE, length, random).join("")
        : wordsOf(ENGLISH, length, random).join(" ");
    const role = ROLES[index % ROLES.length] ?? "user";
    const turnId = `turn-${Math.floor(index / ROLES.length)}`;
    return {
      id: `${turnId}:${role}:0`,
      role,
      text: index === 0 ? `${text} ${RARE_WORD}` : text,
      time: index,
      threadId: "thread",
      turnId,
    };
  };
  const append = (session: string, length: number): void =>
    void transcripts
      .session(session)
      .append(Array.from({ length: Math.min(length, count - made) }, next));

  const smallPerHuge = RECORDS_PER_TRANSACTION / SMALL_SESSION_RECORDS;
  for (let small = 0; small * SMALL_SESSION_RECORDS * 2 < count; small++) {
    append(`small ${small}`, SMALL_SESSION_RECORDS);
    if (small % smallPerHuge === 0) append(HUGE_SESSION, RECORDS_PER_TRANSACTION);
  }
}

/**
 * By Zipf's law, except that "of" never follows "the". That makes the costliest phrase to look for:
 * most records have its words, and none has it.
 */
function wordsOf(vocabulary: string[], length: number, random: () => number): string[] {
  const words: string[] = [];
  while (words.length < length) {
    const word = vocabulary[Math.floor(vocabulary.length ** random()) - 1] ?? "";
    if (word !== "of" || words.at(-1) !== "the") words.push(word);
  }
  return words;
}

/** Park and Miller's generator. */
function seeded(): () => number {
  const modulus = 2 ** 31 - 1;
  let state = 1;
  return () => (state = (state * 48_271) % modulus) / modulus;
}
