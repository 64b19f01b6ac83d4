// Reads of a large mirror. These have no floor to be compared with, so their goal is a time.
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openTranscripts, recentRecords, type Transcripts } from "@codex-harness/transcript-mirror";
import { fill, HUGE_SESSION, RARE_WORD, SMALL_SESSION } from "./corpus.ts";
import { quartilesOf } from "./quartiles.ts";
import { judged, type Row, type Section } from "./table.ts";

export interface Lookups {
  name: string;
  records: number;
  goalMs: number;
  runs: number;
  reads: Record<string, Read>;
}

interface Read {
  run(transcripts: Transcripts): unknown[] | Promise<unknown[]>;
  /** How many records it must give. */
  count: number;
}

const PAGE = 20;
const search = (query: string, count: number, session?: string): Read => ({
  run: (transcripts) => transcripts.search(query, { session, limit: PAGE }),
  count,
});

export function lookups(records: number): Lookups {
  return {
    name: `${records.toLocaleString("en")} records`,
    records,
    goalMs: 50,
    runs: 15,
    reads: {
      "search, a rare word": search(RARE_WORD, 1),
      "search, the commonest word": search("the", PAGE),
      "search, two common words": search("file error", PAGE),
      "search, a common phrase": search('"in the"', PAGE),
      "search, an absent phrase": search('"the of"', 0),
      "search, one small session": search("the", PAGE, SMALL_SESSION),
      "search, Chinese": search("测试文件", PAGE),
      "last page of history": {
        run: (transcripts) => recentRecords(transcripts.session(HUGE_SESSION), 50),
        count: 50,
      },
    },
  };
}

export function lookupSection(work: Lookups): Section {
  return { name: work.name, rows: () => measureLookups(work) };
}

async function measureLookups({ name, records, goalMs, runs, reads }: Lookups): Promise<Row[]> {
  await using folder = await mkdtempDisposable(join(tmpdir(), "bench-"));
  const path = join(folder.path, "transcripts.sqlite");
  {
    using transcripts = openTranscripts(path);
    fill(transcripts, records);
  }
  const rows = [];
  for (const [read, { run, count }] of Object.entries(reads)) {
    const times: number[] = [];
    while (times.length < runs) {
      // Opened afresh, as by a command, so that SQLite's own cache is empty.
      const start = performance.now();
      using transcripts = openTranscripts(path);
      const { length } = await run(transcripts);
      times.push(performance.now() - start);
      if (length !== count)
        throw new Error(`"${read}" gave ${length} records, not ${count}, in "${name}".`);
    }
    const quartiles = quartilesOf(times);
    rows.push({ through: read, quartiles, verdict: judged(`${goalMs} ms`, quartiles[1] < goalMs) });
  }
  return rows;
}
