// The axis of time that lanes and charts share: its scale, its ruler, and scrubbing along it.
"use strict";

/** The first of 1, 2, 5, 10, 20 ... that is at least this much. */
function niceStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((multiple) => power * multiple >= least);
}

class TimeAxis {
  /** `canvas` gets the ruler. Whatever else is drawn on the axis starts where that does. */
  constructor(canvas, view) {
    this.view = view;
    this.pen = new Pen(canvas, view);
    view.watch([], () => {
      const width = this.pen.width;
      const names = view.fight.fighters.map(({ name }) => this.pen.measure(name, 12, true));
      const longest = names.reduce((most, one) => Math.max(most, one), 0);
      this.gutter = Math.round(
        clamp(longest + 70, 108, width < 560 ? 108 : width < 900 ? 190 : 250),
      );
      this.left = this.gutter + 20;
      this.right = width - (view.fight.isCrowded ? 24 : 16); // the lanes may have a scroll bar
    });
    view.watch(["from", "to", "time"], () => this.#drawRuler());
    this.letScrub(canvas);
  }

  x(tick) {
    const { from, to } = this.view;
    return this.left + ((tick - from) / (to - from)) * (this.right - this.left);
  }

  tick(x) {
    const { from, to } = this.view;
    return from + ((x - this.left) / (this.right - this.left)) * (to - from);
  }

  get showsPlayhead() {
    return this.view.time >= this.view.from && this.view.time <= this.view.to;
  }

  drawGrid(pen) {
    const rule = ({ x }) => pen.box(x, 0, 1, pen.height, colours.rule);
    pen.faded(0.45, () => this.#slotLines().forEach(rule));
    this.#gridLines().forEach(rule);
  }

  drawPlayhead(pen) {
    if (this.showsPlayhead)
      pen.box(this.x(this.view.time) - 0.75, 0, 1.5, pen.height, colours.accent);
  }

  /** Dragging scrubs, Ctrl and the wheel zooms, and a sideways wheel pans. */
  letScrub(canvas) {
    const { view } = this;
    const scrub = ({ offsetX }) => view.pauseAt(clamp(this.tick(offsetX), view.from, view.to));
    let pressed = null;
    canvas.addEventListener("pointerdown", (pointer) => {
      pressed = pointer.offsetX < this.gutter || pointer.button ? null : pointer;
      // A finger may be about to scroll the page, so it has to tap, or to move sideways.
      if (!pressed || isTouch(pointer)) return;
      canvas.setPointerCapture(pointer.pointerId);
      scrub(pointer);
    });
    canvas.addEventListener("pointermove", (pointer) => {
      if (!pressed || !pointer.buttons) return;
      const across = Math.abs(pointer.clientX - pressed.clientX);
      const isSideways = across > 10 && across > Math.abs(pointer.clientY - pressed.clientY);
      if (!isTouch(pointer) || isSideways) scrub(pointer);
    });
    canvas.addEventListener("click", (pointer) => {
      if (pressed) scrub(pointer);
      pressed = null;
    });
    canvas.addEventListener("wheel", (wheel) => this.#onWheel(wheel), { passive: false });
  }

  #onWheel(wheel) {
    const { view } = this;
    if (wheel.ctrlKey || wheel.metaKey)
      view.zoom(Math.exp(-clamp(wheel.deltaY, -40, 40) / 120), this.tick(wheel.offsetX));
    else if (wheel.shiftKey || Math.abs(wheel.deltaX) > Math.abs(wheel.deltaY))
      view.showStretch(this.tick(this.left + (wheel.deltaX || wheel.deltaY)), view.to - view.from);
    else return;
    wheel.preventDefault();
  }

  /** Each multiple of a step of the ruleset's own unit that is on show: which one, and where. */
  #multiples(step) {
    const { from, to, fight } = this.view;
    const { unit, first } = fight.clock;
    const found = [];
    for (let n = Math.ceil((from / unit + first) / step - 1e-9); ; n++) {
      const tick = (n * step - first) * unit;
      if (tick > to + 1e-9) return found;
      found.push({ n, x: Math.round(this.x(tick)) });
    }
  }

  #gridLines() {
    const { from, to, fight } = this.view;
    const { unit, whole, wraps } = fight.clock;
    const room = 40 + 7 * String(Math.round(to / unit)).length;
    const least = ((to - from) / unit) * (room / Math.max(room, this.right - this.left));
    const step = niceStep(Math.max(least, whole ? 1 : 1 / unit));
    if (wraps) return this.#wrappingLines(step);
    const labelOf = (n) => String(Number((n * step).toPrecision(12)));
    return this.#multiples(step).map(({ n, x }) => ({ x, label: labelOf(n) }));
  }

  /** A count that wraps is ruled afresh in each lap, and a later lap's 0 is labelled with the lap. */
  #wrappingLines(step) {
    const { from, to, fight } = this.view;
    const { unit, wraps } = fight.clock;
    const laps = this.#multiples(wraps * Math.ceil(step / wraps));
    const lines = laps.map(({ n, x }) => {
      return { x, label: n ? `lap ${n * Math.ceil(step / wraps) + 1}` : "0" };
    });
    if (step >= wraps) return lines;
    for (let start = wraps * Math.floor(from / unit / wraps); start * unit < to; start += wraps)
      for (let count = step; count <= wraps - 0.7 * step; count += step) {
        const tick = (start + count) * unit;
        if (tick >= from && tick <= to)
          lines.push({ x: Math.round(this.x(tick)), label: `${count}` });
      }
    return lines;
  }

  /** The later slots of each round, where there is room to name them. */
  #slotLines() {
    const { unit, slots } = this.view.fight.clock;
    if (!slots.length || this.x(unit / slots.length) - this.x(0) < 48) return [];
    return this.#multiples(1 / slots.length)
      .filter(({ n }) => n % slots.length)
      .map(({ n, x }) => ({ x, label: slots[n % slots.length] }));
  }

  #drawRuler() {
    const { pen, view } = this;
    pen.clear();
    pen.text(view.fight.clock.axis, 0, 9, colours.muted, { room: this.gutter - 8 });
    for (const { x, label } of this.#gridLines()) {
      const middle = Math.min(x, pen.width - pen.measure(label) / 2);
      pen.text(label, middle, 9, colours.ink, { align: "center" });
      pen.box(x, 18, 1, 6, colours.rule);
    }
    for (const { x, label } of this.#slotLines())
      pen.text(label, x, 9, colours.muted, { size: 10, align: "center" });
    if (this.showsPlayhead)
      pen.polygon(this.x(view.time), 18, 6, 3, 1 / 2, { fill: colours.accent });
  }
}
