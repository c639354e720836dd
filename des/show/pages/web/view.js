// What the reader is looking at. Each part of a page watches it, and is redrawn at most once a frame.
"use strict";

class View {
  #watchers = [];
  #stale = new Set(["fight"]);

  constructor(fight) {
    this.fight = fight;
    this.time = fight.first; // between two ticks only while playing
    this.from = fight.first; // the stretch that the time axis shows
    this.to = fight.first + this.wholeLength;
    this.scroll = 0; // of the lanes
    this.camera = null; // over the battlefield, once the reader has moved it: { zoom, x, y }
    this.fighter = null; // the one picked out
    this.event = null; // the one picked out
    this.hover = null; // the event or phase under the pointer
    this.playing = false;
    this.speed = 1; // seconds of the fight to each real one
    this.chart = 0; // which one is shown
    this.layout = 0; // goes up when sizes or colours change
    requestAnimationFrame(() => this.redraw());
  }

  get wholeLength() {
    return Math.max(1, this.fight.last - this.fight.first);
  }

  /** Call `draw` whenever the fight, the layout or one of these parts of the view has changed. */
  watch(parts, draw) {
    this.#watchers.push({ parts: [...parts, "fight", "layout"], draw });
  }

  /** Call `build` for each new fight, and for nothing else. */
  watchFight(build) {
    this.#watchers.push({ parts: ["fight"], draw: () => build(this.fight) });
  }

  change(changes) {
    for (const [part, value] of Object.entries(changes)) {
      if (this[part] === value) continue;
      this[part] = value;
      if (!this.#stale.size) requestAnimationFrame(() => this.redraw());
      this.#stale.add(part);
    }
  }

  redraw() {
    const due = this.#watchers.filter(({ parts }) => parts.some((part) => this.#stale.has(part)));
    this.#stale.clear();
    for (const { draw } of due) draw();
  }

  relayout() {
    this.change({ layout: this.layout + 1 });
  }

  /** Show the same fight, further on. The reader keeps their place. */
  load(fight) {
    const showedAll = this.to - this.from >= this.wholeLength;
    this.change({ fight, fighter: fight.named.get(this.fighter?.name) ?? null, hover: null });
    this.showStretch(this.from, showedAll ? this.wholeLength : this.to - this.from);
    this.seek(this.time);
  }

  showStretch(from, length) {
    const { wholeLength, fight } = this;
    length = clamp(length, Math.min(4, wholeLength), wholeLength);
    from = clamp(from, fight.first, fight.first + wholeLength - length);
    this.change({ from, to: from + length });
  }

  zoom(factor, about = clamp(this.time, this.from, this.to)) {
    this.showStretch(about - (about - this.from) / factor, (this.to - this.from) / factor);
  }

  /** Go to a time, and bring it into the stretch. */
  seek(time, event = null) {
    this.change({ time: clamp(time, this.fight.first, this.fight.last), event });
    const length = this.to - this.from;
    if (this.time < this.from || this.time > this.to)
      this.showStretch(this.time - length / 4, length);
  }

  pauseAt(tick, event = null) {
    this.change({ playing: false });
    this.seek(Math.round(tick), event);
  }

  pick(fighter) {
    this.change({ fighter: fighter === this.fighter ? null : fighter });
  }
}
