// The story and the event list. Both follow the playhead, and picking a row moves it.
"use strict";

const PAGE = 80;
const LEAD = 15; // rows kept on either side of the playhead's

/** Rows in order of time, a page at once, so that any number of them stay quick. */
class Rows {
  items = [];
  rows = [];
  offset = 0;
  timer = 0;
  chosen = null; // the item that was last picked here

  constructor(box, view, rowOf, eventOf) {
    Object.assign(this, { box, view, rowOf, eventOf });
    // Laying text out is slow: it waits for a lull in a drag, and keeps its own pace in play.
    view.watch(["time", "event"], () => {
      if (view.playing && this.timer) return;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.#follow(), view.playing ? 150 : 50);
    });
    view.watchFight(({ times, story }) => {
      const words = [...times.map(({ value }) => value), ...story.map(({ time }) => time)];
      const longest = words.reduce((most, { length }) => Math.max(most, length), 0);
      box.style.setProperty("--when", `${longest * 6.4 + 4}px`);
    });
    box.addEventListener("keydown", (key) => this.#onKey(key));
  }

  show(items) {
    Object.assign(this, { items, rows: [] });
    this.#follow();
  }

  #choose(item) {
    this.chosen = item;
    this.view.pauseAt(item.tick, this.eventOf(item));
    this.#follow();
  }

  #onKey(key) {
    const way = { ...UP_AND_DOWN, PageUp: -10, PageDown: 10 }[key.key];
    if (!way || !this.items.length) return;
    key.preventDefault();
    const { first, isPicked } = this.#current();
    // The first press takes the row that the playhead is at.
    const at = isPicked ? first + way : first;
    this.#choose(this.items[clamp(at, 0, this.items.length - 1)]);
  }

  /** The rows of the latest tick, or the one of them that is picked. */
  #current() {
    const { items, chosen } = this;
    const { time, event, fight } = this.view;
    const end = countUpTo(items, time);
    const start = end && countUpTo(items, items[end - 1].tick - 1);
    const wanted = chosen?.tick === time && this.eventOf(chosen) === event ? [chosen] : [];
    if (event && !wanted.length) wanted.push(event, fight.lineOf.get(event));
    const at = items.slice(start, end).findIndex((item) => wanted.includes(item));
    if (at < 0) return { first: start, end, isPicked: false };
    return { first: start + at, end: start + at + 1, isPicked: true };
  }

  #turnTo(offset) {
    this.offset = Math.max(0, offset);
    this.rows = this.items.slice(this.offset, this.offset + PAGE).map((item, at) => {
      const row = Object.assign(this.rowOf(item), { id: `${this.box.id}-${at}`, role: "option" });
      row.addEventListener("click", () => this.#choose(item));
      return row;
    });
    this.box.replaceChildren(...this.rows);
    if (this.offset) this.box.prepend(this.#turner("Earlier", -1));
    if (this.offset + PAGE < this.items.length) this.box.append(this.#turner("Later", 1));
  }

  #turner(words, way) {
    const button = element("button", "", words);
    button.addEventListener("click", () => {
      this.#turnTo(this.offset + way * PAGE);
      this.box.scrollTop = way < 0 ? this.box.scrollHeight : 0;
      this.box.focus({ preventScroll: true });
    });
    return button;
  }

  /** Mark the current rows, and scroll to them. */
  #follow() {
    this.timer = 0;
    const { items, box } = this;
    const { first, end, isPicked } = this.#current();
    const wanted = Math.min(items.length, first + LEAD);
    if (!this.rows.length || first < this.offset || wanted > this.offset + PAGE)
      this.#turnTo(first - LEAD);
    this.rows.forEach((row, at) => {
      row.ariaSelected = row.classList.toggle(
        "now",
        at + this.offset >= first && at + this.offset < end,
      );
    });
    const row = this.rows[first - this.offset];
    if (!row) return box.removeAttribute("aria-activedescendant");
    box.setAttribute("aria-activedescendant", row.id);
    const room = isPicked ? box.clientHeight - row.offsetHeight : box.clientHeight * 0.6;
    if (row.offsetTop < box.scrollTop || row.offsetTop > box.scrollTop + room)
      box.scrollTop = row.offsetTop - 30;
  }
}

const cell = (className, text) => element("span", className, text);

class Story extends Rows {
  constructor(box, view) {
    super(box, view, Story.rowOf, (line) => line.event);
    view.watchFight(({ story }) => this.show(story));
    addEventListener("beforeprint", () => box.replaceChildren(...this.items.map(Story.rowOf)));
    addEventListener("afterprint", () => this.show(this.items));
  }

  static rowOf({ time, text, kind }) {
    text = text.replace(/(\d) (s|ft|hp)\b/g, "$1\u00a0$2"); // a unit stays on its number's line
    return element("div", `row ${kind}`, cell("when", time), cell("what", text));
  }
}

const ROUTINE = ["phase", "move", "tie", "slot", "turn", "pool"];
const DECISIONS = ["action", "choice", "abort", "switch", "offer"];
const FILTERS = new Map([
  ["Main events", ({ event }) => !ROUTINE.includes(event)],
  ["Decisions", ({ event }) => DECISIONS.includes(event)],
  ["Time lost", ({ event, lost }) => lost || event === "delay"],
  ["Everything", () => true],
]);

// What the story calls the events that the log calls otherwise.
const STORY_WORDS = { down: "falls", dead: "dies", fled: "flees", heal: "regains" };
const SEARCHES_STORY = ["Main events", "Everything"];

const isLine = (item) => "text" in item;
const searchedText = (event) =>
  [
    ...[event.actor, event.event, STORY_WORDS[event.event], detailsOf(event), event.reason],
    { true: "hits", false: "misses missed" }[event.hit],
  ].join(" ");

/** A pattern for a whole word, in the singular or the plural. */
function wholeWord(word) {
  const escaped = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?:e?s)?(?![\\p{L}\\p{N}])`, "iu");
}

/**
 * A test for texts that have all the words of a query. A word that some text has whole is sought
 * whole, so "miss" does not find "missile". Any other may be part of a word, as it is while typed.
 */
function searchFor(query, texts) {
  const tests = query.split(/\s+/).map((word) => {
    const whole = wholeWord(word);
    if (texts.some((text) => whole.test(text))) return (text) => whole.test(text);
    return (text) => text.toLowerCase().includes(word.toLowerCase());
  });
  return (text) => tests.every((test) => test(text));
}

class EventList {
  #texts = null; // those of the events, made at the first search

  constructor(root, view) {
    this.view = view;
    for (const id of ["kind", "who", "search", "found"]) this[id] = root.querySelector(`#${id}`);
    const rowOf = (item) => (isLine(item) ? this.#rowOfLine(item) : this.#rowOf(item));
    const eventOf = (item) => (isLine(item) ? item.event : item);
    this.rows = new Rows(root.querySelector("#events"), view, rowOf, eventOf);
    view.watchFight(({ events, fighters }) => {
      this.#texts = null;
      offer(this.kind, [
        ...FILTERS.keys(),
        ...[...new Set(events.map(({ event }) => event))].sort(),
      ]);
      offer(this.who, ["Everyone", ...fighters.map(({ name }) => name)]);
    });
    view.watch(["fighter"], () => this.#filter());
    this.kind.addEventListener("change", () => this.#filter());
    this.search.addEventListener("input", () => this.#filter());
    this.who.addEventListener("change", () =>
      view.change({ fighter: view.fight.fighters[this.who.selectedIndex - 1] ?? null }),
    );
  }

  #filter() {
    const { fight, fighter } = this.view;
    const [kind, query] = [this.kind.value, this.search.value.trim()];
    const isOfKind = FILTERS.get(kind) ?? (({ event }) => event === kind);
    const isOfFighter = ({ actor, target, source }) =>
      !fighter || [actor, target, source].includes(fighter.name);
    let found = fight.events.filter((event) => isOfKind(event) && isOfFighter(event));
    let lines = [];
    if (query) [found, lines] = this.#searched(query, found, SEARCHES_STORY.includes(kind));
    this.who.selectedIndex = (fighter?.row ?? -1) + 1;
    const [some, all, told] = [found, fight.events, lines].map(({ length }) =>
      length.toLocaleString("en"),
    );
    const more = lines.length ? `, and ${told} more in the story` : "";
    this.found.textContent = `${some} of ${all} events${more}`;
    this.rows.show(lines.length ? [...found, ...lines].sort((a, b) => a.tick - b.tick) : found);
  }

  /** The events that match, and the story's lines that match though none of those events is theirs. */
  #searched(query, events, withStory) {
    const { fight, fighter } = this.view;
    this.#texts ??= new Map(fight.events.map((event) => [event, searchedText(event)]));
    const told = fight.story.map(({ text }) => text);
    const matches = searchFor(query, [...this.#texts.values(), ...told]);
    const found = events.filter((event) => matches(this.#texts.get(event)));
    const covered = new Set(found.map((event) => fight.lineOf.get(event)));
    const name = fighter && wholeWord(fighter.name);
    const isWanted = (line) =>
      !covered.has(line) && matches(line.text) && (!name || name.test(line.text));
    return [found, withStory ? fight.story.filter(isWanted) : []];
  }

  #rowOfLine({ time, text, kind }) {
    const cells = [cell("when", time), cell("who", ""), cell("kind", "story"), cell("what", text)];
    return element("div", `row ${kind}`, ...cells);
  }

  #rowOf(event) {
    const fields = fieldsOf(event).map(([name, value]) =>
      element("span", "", cell("field", `${name} `), `${value} `),
    );
    return element(
      "div",
      `row ${{ interrupt: "break", down: "down", heal: "boon" }[event.event] ?? ""}`,
      cell("when", this.view.fight.timeOf(event)),
      cell("who", event.actor ?? ""),
      cell("kind", event.event),
      element("span", "what", ...fields),
      ...(event.reason && event.actor ? [cell("why", `because: ${event.reason}`)] : []),
    );
  }
}
