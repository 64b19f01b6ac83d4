/// <reference lib="dom" />

export interface PageEvent {
  label: string;
  start: number;
  facts: string;
  details: [name: string, text: string][];
}

/** Runs in the page, as its own source text. So it may use nothing from outside itself. */
export function enliven(): void {
  const GREATEST_ZOOM = 4096;
  const TICK_PIXELS = 90;
  const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
  const part = (card: Element, name: string): HTMLElement =>
    card.querySelector(name) as HTMLElement;
  const events: PageEvent[] = JSON.parse(byId("events").textContent);
  let selected = -1;
  let matches: number[] = [];

  function make(tag: string, text: string, className: string = ""): HTMLElement {
    return Object.assign(document.createElement(tag), { textContent: text, className });
  }

  function select(index: number): void {
    const event = events[index];
    if (!event) return;
    document.getElementById(`e${selected}`)?.classList.remove("selected");
    const bar = byId(`e${(selected = index)}`);
    bar.classList.add("selected");
    bar.scrollIntoView({ block: "nearest", inline: "nearest" });
    const facts = [new Date(event.start).toLocaleString(), event.facts].filter(Boolean).join(" · ");
    byId("detail").replaceChildren(
      make("h2", event.label, bar.classList[0]),
      make("p", facts, "facts"),
      ...event.details.flatMap(([name, text]) => [make("h3", name), block(name, text)]),
    );
  }

  function block(name: string, text: string): HTMLElement {
    if (name !== "Diff") return make("pre", text);
    const pre = make("pre", "");
    for (const line of text.split("\n"))
      pre.append(make("span", `${line}\n`, { "+": "added", "-": "removed" }[line.charAt(0)]));
    return pre;
  }

  /** Only the ticks in view, so that their number does not grow with the zoom. */
  function drawAxis(card: HTMLElement): void {
    const { scrollLeft, clientWidth } = part(card, ".scroller");
    const axis = part(card, ".axis");
    const length = Number(card.dataset.length);
    const msPerPixel = length / axis.clientWidth;
    const least = Math.max(1, msPerPixel * TICK_PIXELS);
    const steps = [1, 2, 5, 10].map((factor) => factor * 10 ** Math.floor(Math.log10(least)));
    const step = steps.find((each) => each >= least) ?? least;
    const last = Math.min(length, (scrollLeft + clientWidth - 40) * msPerPixel);
    const ticks = [];
    for (let ms = Math.floor((scrollLeft * msPerPixel) / step) * step; ms <= last; ms += step) {
      const tick = make("span", length < 1000 ? `${ms} ms` : `${ms / 1000} s`);
      tick.style.left = `${ms / msPerPixel}px`;
      ticks.push(tick);
    }
    axis.replaceChildren(...ticks);
  }

  /** Keeps the moment at `clientX` where it is: by default the selected event, else the middle. */
  function zoom(card: HTMLElement, factor: number, clientX?: number): void {
    const [scroller, track] = [part(card, ".scroller"), part(card, ".track")];
    const { left, width } = scroller.getBoundingClientRect();
    const chosen = card.querySelector(".selected")?.getBoundingClientRect().left;
    const x = Math.min(width, Math.max(0, (clientX ?? chosen ?? left + width / 2) - left));
    const before = Number(card.dataset.scale ?? 1);
    const after = Math.min(GREATEST_ZOOM, Math.max(1, before * factor));
    const moment = (scroller.scrollLeft + x) / before;
    card.dataset.scale = String(after);
    track.style.width = `${100 * after}%`;
    scroller.scrollLeft = moment * after - x;
    drawAxis(card);
  }

  function find(words: string): void {
    const wanted = words.trim().toLowerCase();
    for (const index of matches) byId(`e${index}`).classList.remove("match");
    matches = events.flatMap(({ label, facts, details }, index) =>
      wanted &&
      [label, facts, ...details.map(([, text]) => text)].join("\n").toLowerCase().includes(wanted)
        ? index
        : [],
    );
    for (const index of matches) byId(`e${index}`).classList.add("match");
    document.body.classList.toggle("finding", wanted !== "");
    byId("found").textContent = wanted && `${matches.length} found`;
  }

  const resized = new ResizeObserver((entries) => {
    for (const { target } of entries) drawAxis(target.closest("article") as HTMLElement);
  });
  for (const card of document.querySelectorAll("article")) {
    const scroller = part(card, ".scroller");
    resized.observe(scroller);
    scroller.onscroll = () => drawAxis(card);
    scroller.onwheel = (wheel) => {
      if (!wheel.ctrlKey) return;
      wheel.preventDefault();
      zoom(card, wheel.deltaY < 0 ? 1.25 : 0.8, wheel.clientX);
    };
    scroller.onmouseover = ({ target }) => {
      if (target instanceof HTMLButtonElement) target.title = target.textContent;
    };
    card.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      if (target.dataset.zoom) zoom(card, Number(target.dataset.zoom));
      else select(Number(target.id.slice(1)));
    };
  }
  const search = byId("find") as HTMLInputElement;
  search.oninput = () => find(search.value);
  document.onkeydown = (press) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[press.key];
    if (press.target === search) {
      if (press.key === "Enter")
        select(matches.find((index) => index > selected) ?? matches[0] ?? -1);
    } else if (step && !press.altKey && !press.metaKey) {
      press.preventDefault();
      select(selected + step);
    }
  };
}
