// The timeline: a lane for each combatant, with every phase as a bar and a sign for each blow.
"use strict";

const FAINT = 0.35;

/** Where things are on the lanes. */
class Lanes {
  constructor(view, axis) {
    Object.assign(this, { view, axis });
  }

  get height() {
    const { fighters, isCrowded } = this.view.fight;
    return fighters.length <= 4 ? 46 : !isCrowded ? 36 : fighters.length <= 40 ? 20 : 14;
  }

  get barHeight() {
    return Math.round(this.height * (this.view.fight.isCrowded ? 0.66 : 0.5));
  }

  get signSize() {
    return this.height > 20 ? 4.2 : 2.8;
  }

  top(fighter) {
    return fighter.row * this.height - this.view.scroll;
  }

  barTop(fighter) {
    return Math.round(this.top(fighter) + ON_BAR * this.height - this.barHeight / 2);
  }

  /** [left, width] of the part of these ticks that is on show. */
  stretch(from, to) {
    const left = Math.max(this.axis.gutter, this.axis.x(from));
    return [left, Math.min(this.axis.right + 16, this.axis.x(to)) - left];
  }

  /** [x, y, width, height]. A side action is a strip under the main one. */
  bar(span) {
    const { barHeight } = this;
    const [start, full] = this.stretch(span.tick, span.end);
    const [left, width] = isInstant(span) ? this.#stub(span) : [start, full - (full > 4)];
    const top = this.barTop(span.fighter);
    return span.action.beside
      ? [left, top + barHeight * 0.8, width, barHeight * 0.35]
      : [left, top, width, barHeight];
  }

  /** [left, width] of a phase that takes no time. A turn has the room until the next thing happens. */
  #stub(span) {
    const { axis } = this;
    const { moments, turns } = this.view.fight;
    const { tick, together } = span;
    const x = axis.x(tick);
    const next = moments[countUpTo(moments, tick + 1)]?.tick;
    const isTurn = latest(turns, tick)?.tick === tick;
    const room = isTurn
      ? Math.min((next ? axis.x(next) : axis.right + 16) - x - 2, 90 * together.length)
      : Math.min((axis.x(tick + 1) - x) / 2, 10 * together.length);
    const width = Math.max(2, room / together.length);
    return [x + width * together.indexOf(span), width - (width > 4)];
  }

  place(event) {
    const down = signOf(event)?.level ?? ON_BAR;
    return [
      this.axis.x(event.tick),
      this.top(this.view.fight.subjectOf(event)) + down * this.height,
    ];
  }

  /** The lane at a place, and the sign or else the bar. A finger needs a longer `reach`. */
  at(x, y, reach) {
    const { axis, view } = this;
    const fighter = view.fight.fighters[Math.floor((y + view.scroll) / this.height)];
    if (!fighter || x < axis.gutter) return { fighter, isName: Boolean(fighter) };
    const away = (event) => {
      const [across, down] = this.place(event);
      return Math.hypot(across - x, down - y) - signOf(event).layer / 100;
    };
    const near = between(fighter.signs, axis.tick(x - reach), axis.tick(x + reach));
    const [event] = near.sort((a, b) => away(a) - away(b));
    if (event && away(event) < reach) return { fighter, event };
    const isUnder = (span) => {
      const [left, top, width] = this.bar(span);
      return x >= left && x <= left + width + 1 && y >= top - 2;
    };
    const span = [fighter.sideSpans, fighter.spans]
      .map((spans) => latest(spans, axis.tick(x)))
      .flatMap((last) => last?.together ?? last ?? [])
      .find(isUnder);
    return { fighter, span };
  }
}

class Timeline {
  constructor(root, view, axis, tip) {
    Object.assign(this, { root, view, axis, tip, lanes: new Lanes(view, axis) });
    this.box = root.querySelector("#lanes");
    view.watch([], () => this.#fit());
    this.barsPen = new Pen(root.querySelector("#bars"), view);
    this.nowPen = new Pen(root.querySelector("#playhead"), view);
    this.painter = new LanePainter(this.barsPen, view, axis, this.lanes);
    view.watch(["fighter", "event"], () => this.#bringIntoSight());
    view.watch(["from", "to", "scroll", "fighter"], () => this.#drawLanes());
    view.watch(["from", "to", "scroll", "time", "hover", "event"], () => this.#drawNow());
    this.box.addEventListener("scroll", () => view.change({ scroll: this.box.scrollTop }));
    this.box.addEventListener("keydown", (key) => this.#onKey(key));
    this.box.addEventListener("blur", () => tip.isLoose || tip.hide());
    this.#listen(this.nowPen.canvas);
  }

  #fit() {
    const { root, view } = this;
    const { fighters, phases } = view.fight;
    root.querySelector("#lanes-height").style.height = `${this.lanes.height * fighters.length}px`;
    root.querySelector("#lanes-window").style.height = `${this.box.clientHeight}px`;
    const swatch = ({ name, colour, faint }) => [
      name,
      (pen) => pen.faded(faint ? FAINT : 1, () => pen.box(0, 3, 16, 10, colour)),
    ];
    new Legend(root.querySelector("#phases")).show(phases.map(swatch));
    new Legend(root.querySelector("#marks")).show(legendOfLanes(view.fight));
  }

  #listen(canvas) {
    const { view, lanes } = this;
    let reach = 8;
    const pointedAt = ({ offsetX, offsetY }) => lanes.at(offsetX, offsetY, reach);
    this.axis.letScrub(canvas);
    canvas.addEventListener("pointerdown", (pointer) => (reach = isTouch(pointer) ? 12 : 8));
    canvas.addEventListener("pointermove", (pointer) => {
      const { event, span, isName } = pointer.buttons ? {} : pointedAt(pointer);
      view.change({ hover: event ?? span ?? null });
      canvas.style.cursor = event || isName ? "pointer" : "";
    });
    canvas.addEventListener("pointerleave", () => view.change({ hover: null }));
    canvas.addEventListener("click", (pointer) => {
      const { fighter, event, isName } = pointedAt(pointer);
      if (event) view.pauseAt(event.tick, event);
      else if (isName) view.pick(fighter);
    });
    this.tip.serve(canvas, (x, y) => {
      const { fighter, event, span, isName } = lanes.at(x, y, reach);
      if (event) return describeEvent(view.fight, event);
      return span ? describeSpan(view.fight, span) : isName && describeFighter(fighter, view.time);
    });
  }

  /** Up and Down go from one combatant to the next. */
  #onKey(key) {
    const { view } = this;
    const { fighters } = view.fight;
    if (!(key.key in UP_AND_DOWN)) return;
    key.preventDefault();
    const row = view.fighter ? view.fighter.row + UP_AND_DOWN[key.key] : 0;
    view.change({ fighter: fighters[clamp(row, 0, fighters.length - 1)] });
    this.#bringIntoSight();
    const { left, top } = this.box.getBoundingClientRect();
    const y = top + this.lanes.top(view.fighter) + this.lanes.height - 14;
    this.tip.show(left, y, () => view.fighter && describeFighter(view.fighter, view.time));
  }

  #bringIntoSight() {
    const { view, lanes, box } = this;
    const fighter = view.fighter ?? (view.event && view.fight.subjectOf(view.event));
    if (!fighter) return;
    const top = lanes.top(fighter);
    if (top >= 0 && top + lanes.height <= box.clientHeight) return;
    box.scrollTop = fighter.row * lanes.height - box.clientHeight / 2;
    view.change({ scroll: box.scrollTop });
  }

  #onShow() {
    const { scroll, fight } = this.view;
    const { height } = this.lanes;
    return fight.fighters.slice(
      scroll / height,
      Math.ceil((scroll + this.barsPen.height) / height),
    );
  }

  #drawLanes() {
    const [shown, all] = [this.#onShow(), this.view.fight.fighters];
    const note = () => `lanes ${shown[0].row + 1}–${shown.at(-1).row + 1} of ${all.length}`;
    this.root.querySelector("#lanes-shown").textContent =
      shown.length && shown.length < all.length ? `${note()}: scroll for more` : "";
    this.painter.draw(shown);
  }

  #drawNow() {
    const { nowPen: pen, view, axis, painter } = this;
    pen.clear();
    for (const fighter of this.#onShow()) this.#drawHealth(pen, fighter);
    axis.drawPlayhead(pen);
    pen.within(axis.gutter, 0, pen.width, pen.height, () => {
      if (view.fight.isCrowded)
        for (const event of between(view.fight.interrupts, view.time, view.time))
          painter.drawLink(pen, event, 0.7);
      this.#highlight(pen, view.event);
      this.#highlight(pen, view.hover);
    });
  }

  #drawHealth(pen, fighter) {
    const { view, axis, lanes } = this;
    const hp = fighter.hpAt(view.time);
    const y = Math.round(lanes.top(fighter) + lanes.height / 2);
    const [left, top, width] = view.fight.isCrowded
      ? [axis.gutter - 16, y - 2, 16]
      : [18, y + 5, axis.gutter - 54];
    pen.box(left, top, width, 4, colours.rule);
    if (fighter.stateAt(view.time) === "away") return;
    pen.box(left, top, width * clamp(hp / fighter.full, 0, 1), 4, fighter.side.colour);
    if (view.fight.isCrowded || fighter.grades) return;
    const colour = hp > 0 ? colours.muted : colours.harm;
    pen.text(`${hp}`, left + width + 5, top + 2.5, colour, { size: 10, room: 44 });
  }

  #highlight(pen, thing) {
    const { lanes } = this;
    const { fight } = this.view;
    if (thing?.action?.event) {
      pen.shape((path) => path.rect(...lanes.bar(thing)), { stroke: colours.ink, width: 1.5 });
      this.#highlight(pen, fight.events[thing.cut]);
    } else if (thing && fight.subjectOf(thing)) {
      this.painter.drawLink(pen, thing, 2);
      for (const event of fight.chainOf(thing))
        pen.circle(...lanes.place(event), lanes.signSize + 4, { stroke: colours.accent, width: 2 });
    }
  }
}
