export const MASK = "[redacted]";

interface Entry {
  text: string;
  replacement: string;
}

const END_OF_TEXT = 0;

/** Replaces any of a set of texts in one pass, whose cost does not grow with their number. */
export class Masker {
  /** By `slotOf` their first two characters, the longest first, so that one which starts another leaves no tail. */
  readonly #entries: Map<number, Entry[]> = new Map();
  /** Marks the slots that are in use. Reading it is far cheaper than asking the map at each character. */
  readonly #used: Uint8Array = new Uint8Array(1 << 14);

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  add(text: string, replacement: string): void {
    const first = text.charCodeAt(0);
    for (const slot of [slotOf(first, text.charCodeAt(1)), slotOf(first, END_OF_TEXT)]) {
      const entries = this.#entries.get(slot) ?? [];
      if (entries.some((entry) => entry.text === text)) return;
      const shorter = entries.findIndex((entry) => entry.text.length < text.length);
      entries.splice(shorter < 0 ? entries.length : shorter, 0, { text, replacement });
      this.#entries.set(slot, entries);
      this.#used[slot] = 1;
    }
  }

  mask(text: string): string {
    return this.isEmpty || this.isClear(text) ? text : this.#scan(text, false)[0];
  }

  /** A quick test that most texts pass: no secret starts anywhere in it. */
  isClear(text: string): boolean {
    return this.#nextCandidate(text, 0) === text.length;
  }

  /** For a text that will go on. Its end is held back, unmasked, if it could be the start of a secret. */
  maskStart(text: string): [masked: string, held: string] {
    return this.#scan(text, true);
  }

  #scan(text: string, goesOn: boolean): [masked: string, held: string] {
    let masked = "";
    let copied = 0;
    for (let at = 0; (at = this.#nextCandidate(text, at)) < text.length; at++) {
      for (const entry of this.#entries.get(slotAt(text, at)) ?? []) {
        if (entry.text.length > text.length - at) {
          if (goesOn && entry.text.startsWith(text.slice(at)))
            return [masked + text.slice(copied, at), text.slice(at)];
        } else if (text.startsWith(entry.text, at)) {
          masked += text.slice(copied, at) + entry.replacement;
          copied = at + entry.text.length;
          at = copied - 1;
          break;
        }
      }
    }
    return [copied === 0 ? text : masked + text.slice(copied), ""];
  }

  #nextCandidate(text: string, from: number): number {
    const used = this.#used;
    let at = from;
    while (at < text.length && used[slotAt(text, at)] === 0) at++;
    return at;
  }
}

function slotAt(text: string, at: number): number {
  return slotOf(text.charCodeAt(at), at + 1 < text.length ? text.charCodeAt(at + 1) : END_OF_TEXT);
}

function slotOf(first: number, second: number): number {
  return ((first & 127) << 7) | (second & 127);
}
