import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { openTranscripts, recentRecords } from "./index.ts";

const said = (text, id = text) => ({ id, role: "user", text, time: 1 });
const texts = (records) => records.map(({ text }) => text);

function store(...lines) {
  const folder = mkdtempSync(join(tmpdir(), "mirror-"));
  const path = join(folder, "transcripts.sqlite");
  const transcripts = openTranscripts(path);
  onTestFinished(() => [transcripts.close(), rmSync(folder, { recursive: true })]);
  const sink = transcripts.session("s");
  void sink.append(lines.map((line) => said(line)));
  return { path, transcripts, sink };
}

const LINES = {
  quoted: 'She said "well-known" and left',
  operators: "NOT this OR that, NEAR(x) text:y*",
  accents: "Un café à Zürich",
  chinese: "我们明天去北京开会",
  code: "Run don't_panic.ts with --dry-run 🚀",
};

test.each([
  ['"well-known"', "quoted"],
  ['said "well', "quoted"],
  ["“and left”", "quoted"],
  ['"left and"', undefined],
  ["NOT this", "operators"],
  ["OR", "operators"],
  ["NEAR(x) text:y*", "operators"],
  ["CAFE zurich", "accents"],
  ["cafe\u0301", "accents"],
  ["北京", "chinese"],
  ["京北", undefined],
  ["--dry-run", "code"],
  ["don't_panic.ts", "code"],
  ["🚀", "code"],
  ['- * " (', undefined],
])("a search for %s finds the %s line", (query, name) => {
  const { transcripts } = store(...Object.values(LINES));
  expect(texts(transcripts.search(query))).toEqual(name ? [LINES[name]] : []);
});

test("nothing that can be typed breaks a search", async () => {
  const { transcripts } = store("zzzzzz");
  const piece = fc.oneof(
    fc.constantFrom(...`"'()*:^-+{}\0 `.split(""), "AND", "NEAR"),
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => transcripts.search(pieces.join("")).length === 0),
    { numRuns: 1000, seed: 1 },
  );
});

test("search is newest first, and can be kept to a session", () => {
  const { transcripts } = store("heron 1", "heron 2");
  void transcripts.session("other").append([said("heron 3")]);
  expect(texts(transcripts.search("heron", { limit: 2 }))).toEqual(["heron 3", "heron 2"]);
  expect(texts(transcripts.search("heron", { session: "s" }))).toEqual(["heron 2", "heron 1"]);
  expect(transcripts.search("heron", { session: "none" })).toEqual([]);
});

test("records keep their order across pages, and a repeat is skipped", async () => {
  const lines = Array.from({ length: 100 }, (_, index) => `line ${index}`);
  const { sink } = store(...lines);
  void sink.append([said("changed", "line 3")]);
  expect(texts(await recentRecords(sink, Infinity))).toEqual(lines);
});

test("what a rewind removes cannot be found, and other sessions keep theirs", () => {
  const { transcripts, sink } = store("heron before");
  const turn = [{ ...said("started", "t:marker:start"), role: "marker" }, said("heron after")];
  void sink.append(turn.map((record) => ({ ...record, threadId: "1" })));
  void transcripts.session("other").append([said("heron elsewhere")]);
  void sink.rewind("t");
  expect(texts(transcripts.search("heron"))).toEqual(["heron elsewhere", "heron before"]);
});

test.each([
  [
    "newer",
    (path) => {
      using database = new DatabaseSync(path);
      database.exec("PRAGMA user_version = 99");
    },
    "has format 99",
  ],
  ["damaged", (path) => writeFileSync(path, "garbage".repeat(999)), "not a database"],
])("a %s file is refused untouched", (_, spoil, cause) => {
  const { path, transcripts, sink } = store("one");
  transcripts.close();
  spoil(path);
  const before = readFileSync(path);
  expect(() => sink.append([said("two")])).toThrow(cause);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("writes wait in order for a locked file, and the event loop goes on meanwhile", async () => {
  const { path, sink } = store("one");
  const other = new DatabaseSync(path);
  other.exec("BEGIN IMMEDIATE");
  const second = sink.append([said("two")]);
  // Only this thread can end the lock, so a write that blocked it would have failed by now.
  other.close();
  await Promise.all([second, sink.append([said("three")])]);
  expect([...sink.read()].map(({ text }) => text)).toEqual(["three", "two", "one"]);
});

test("rewound turns leave no byte behind, among other sessions' turns and with another reader open", () => {
  const { path, transcripts } = store();
  using other = openTranscripts(path);
  other.sessions();
  const turn = (number) => {
    const ids = { threadId: "thread", turnId: `t${number}`, time: 1 };
    const media = [{ type: "image", url: `data:,zq${number}x` }];
    const text = `zq${number}x `.repeat(1 + ((number * 37) % 900));
    return [
      { ...ids, id: `t${number}:marker:start`, role: "marker", text: "" },
      { ...ids, id: `t${number}:user`, role: "user", text, media },
    ];
  };
  const sinks = [transcripts.session("a"), transcripts.session("b")];
  for (let number = 0; number < 60; number++) void sinks[number % 2].append(turn(number));
  // Resuming its own thread, a session starts afresh and is filled with the same turns again.
  void sinks[0].reset();
  for (let number = 0; number < 60; number += 2) void sinks[0].append(turn(number));
  void sinks[0].rewind("t4");
  void sinks[1].rewind("t3");
  void sinks[1].append(turn(3));

  const bytes = execFileSync("cat", [path, `${path}-wal`], { encoding: "latin1", maxBuffer: 1e8 });
  expect(new Set(bytes.match(/zq\d+x/g))).toEqual(new Set(["zq0x", "zq1x", "zq2x", "zq3x"]));
  expect(other.search("zq3x")).toHaveLength(1);
  expect([...sinks[0].read()]).toHaveLength(4);
});
