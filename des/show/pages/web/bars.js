// Painting the lanes of a timeline: names, bars, conditions, signs, and links from cause to effect.
"use strict";

const drawDelay = (pen, x, y, width, height) =>
  pen.faded(0.55, () => pen.box(x, y + height * 0.7, width, height * 0.3, colours.ink));

/** The legend's entries for all that a fight's lanes have on them. */
function legendOfLanes({ signed, fighters }) {
  const present = new Set(signed.map(signOf));
  const signs = Object.values(SIGNS).filter((sign) => present.has(sign));
  const curve = (path) => (path.moveTo(5, 1), path.quadraticCurveTo(13, 8, 5, 15));
  return [
    ...signs.map(({ label, draw }) => [label, (pen) => draw(pen, 8, 8, 4.2)]),
    signed.some(({ lost }) => lost) && [
      "time lost",
      (pen) => pen.hatch(0, 3, 16, 10, colours.harm),
    ],
    fighters.some(({ spans }) => spans.some((span) => "delayedFrom" in span)) && [
      "time added by a delay",
      (pen) => (pen.box(0, 3, 16, 10, colours.rule), drawDelay(pen, 0, 3, 16, 10)),
    ],
    signed.some((event) => "_cause" in event) && [
      "from cause to effect",
      (pen) => pen.shape(curve, { stroke: colours.harm, width: 1.3 }),
    ],
    fighters.some(({ conditions }) => conditions.length) && [
      "has a condition",
      (pen) => pen.box(0, 8, 16, 2, colours.magic),
    ],
  ].filter(Boolean);
}

class LanePainter {
  constructor(pen, view, axis, lanes) {
    Object.assign(this, { pen, view, axis, lanes });
  }

  draw(fighters) {
    const { pen, view, axis } = this;
    pen.clear();
    for (const fighter of fighters) this.#drawGround(fighter);
    axis.drawGrid(pen);
    pen.within(axis.gutter, 0, pen.width, pen.height, () => {
      for (const fighter of fighters) {
        const spans = around(fighter.spans, view.from, view.to);
        const losses = fighter.signs.filter(
          (one) => one._lostFrom < view.to && one.tick > view.from,
        );
        this.#drawAbsences(fighter);
        this.#drawConditions(fighter);
        this.#drawBars(spans);
        this.#drawBars(around(fighter.sideSpans, view.from, view.to));
        for (const event of losses) this.#drawLostTime(fighter, event);
        for (const span of spans) this.#label(span, losses);
      }
      this.#drawLinks();
      for (const fighter of fighters) this.#drawSigns(between(fighter.signs, view.from, view.to));
    });
  }

  /** A curve to an event from the blow or spell behind it, on another lane. */
  drawLink(pen, event, width) {
    const { fight } = this.view;
    const origin = fight
      .chainOf(event)
      .find((one) => fight.subjectOf(one) !== fight.subjectOf(event));
    if (!origin) return;
    const [[start, from], [x, to]] = [this.lanes.place(origin), this.lanes.place(event)];
    const bow = Math.min(18, 5 + Math.abs(to - from) / 12);
    const curve = (path) => {
      path.moveTo(start, from);
      path.quadraticCurveTo(x + bow, (from + to) / 2, x, to);
    };
    pen.shape(curve, { stroke: event.event === "heal" ? colours.boon : colours.harm, width });
  }

  #drawGround(fighter) {
    const { pen, view, axis, lanes } = this;
    const { isCrowded } = view.fight;
    const top = lanes.top(fighter);
    const ground = fighter === view.fighter ? "chosen" : fighter.row % 2 ? "card" : "band";
    pen.box(0, top, pen.width, lanes.height, colours[ground]);
    if (fighter === fighter.side.members[0])
      pen.faded(0.5, () => pen.box(0, top, pen.width, 1, colours.muted));
    const y = top + lanes.height / 2;
    const [size, room] = isCrowded ? [11, axis.gutter - 36] : [12, axis.gutter - 18];
    pen.token(fighter.side, 8, y, isCrowded ? 3.5 : 4.5);
    const name = pen.fitting(fighter.names, room, size);
    pen.text(name, 18, isCrowded ? y + 0.5 : y - 5, colours.ink, { size, bold: !isCrowded, room });
  }

  #drawBars(spans) {
    const { pen, lanes } = this;
    let painted = -Infinity;
    for (const span of spans) {
      const [x, y, width, height] = lanes.bar(span);
      // Zoomed far out, many bars share a pixel.
      if (isInstant(span) || width <= 0 || x + width < painted + 0.7) continue;
      painted = x + width;
      const { faint, colour } = span.phase;
      pen.faded(faint ? FAINT : 1, () => pen.box(x, y, Math.max(1, width), height, colour));
      const [left, added] = lanes.stretch(span.delayedFrom ?? span.end, span.end);
      if (added > 0) drawDelay(pen, left, y, added - 1, height);
    }
    // A phase that takes no time, such as a whole move within one slot, sits on top of the next.
    for (const span of spans.filter(isInstant)) pen.box(...lanes.bar(span), span.phase.colour);
  }

  #label(span, losses) {
    const { pen } = this;
    const [x, y, width, height] = this.lanes.bar(span);
    if (width < 26 || height < 12) return;
    const { name, faint, ink } = span.phase;
    const full = span.action.ability ? `${name} · ${span.action.ability}` : name;
    const text = [full, name].find((words) => pen.measure(words) + 14 < width);
    if (!text) return;
    const [middle, line, room] = [x + width / 2, y + height / 2, pen.measure(text) + 6];
    const isHatched = losses.some(
      ({ tick, _lostFrom }) => _lostFrom < span.end && tick > span.tick,
    );
    if (isHatched) pen.box(middle - room / 2, line - 6, room, 12, colours.card);
    pen.text(text, middle, line + 0.5, isHatched || faint ? colours.ink : ink, { align: "center" });
  }

  #drawAbsences(fighter) {
    const { pen, view, lanes } = this;
    const y = lanes.barTop(fighter) + lanes.barHeight / 2;
    fighter.states.forEach(({ tick, value }, at) => {
      const [left, width] = lanes.stretch(tick, fighter.states[at + 1]?.tick ?? view.fight.last);
      if (value === "up" || width <= 0) return;
      const room = width > 50 ? 44 : 0;
      if (room) pen.text(value, left + 11, y, colours.muted, { size: 10.5 });
      pen.faded(0.6, () => pen.line(level(left + room, left + width, y), colours.muted, 1, [2, 4]));
    });
  }

  /** A line under the bars, and the condition's name if it has left the lane empty. */
  #drawConditions(fighter) {
    const { pen, view, lanes } = this;
    const { last, isCrowded } = view.fight;
    const top = lanes.barTop(fighter);
    fighter.conditions.forEach(({ tick, value }, at) => {
      const falls = fighter.states.find((next) => next.tick >= tick && next.value !== "up");
      const end = Math.min(fighter.conditions[at + 1]?.tick ?? last, falls?.tick ?? last);
      const [left, width] = lanes.stretch(tick, end);
      if (!value || width <= 0 || fighter.stateAt(tick) !== "up") return;
      pen.box(left, top + lanes.barHeight + !isCrowded, width, isCrowded ? 1 : 2, colours.magic);
      const lastSpan = latest(fighter.spans, end - 1);
      const isIdle = !lastSpan || (lastSpan.end <= tick && lastSpan.tick < tick);
      if (isIdle && pen.measure(value) + 16 < width)
        pen.text(value, left + 11, top + lanes.barHeight / 2, colours.magic);
    });
  }

  #drawLostTime(fighter, event) {
    const { pen, lanes } = this;
    const [left, width] = lanes.stretch(event._lostFrom, event.tick);
    if (width < 2) return;
    const area = [left, lanes.barTop(fighter), width, lanes.barHeight];
    pen.faded(0.6, () => pen.box(...area, colours.card));
    pen.faded(0.7, () =>
      pen.hatch(...area, colours[event.event === "interrupt" ? "harm" : "muted"]),
    );
  }

  /** In a crowd, a link for every wound would hide the bars: pick a combatant to see theirs. */
  #drawLinks() {
    const { pen, axis } = this;
    const { fight, fighter, from, to } = this.view;
    const links = between(fight.signed, from, to).filter((event) => "_cause" in event);
    const isRoomy = links.length < (axis.right - axis.left) / 14;
    const isShown = (event) =>
      fighter
        ? fight.chainOf(event).some((link) => fight.subjectOf(link) === fighter)
        : !fight.isCrowded && (isRoomy || event.event === "interrupt");
    for (const event of links.filter(isShown).slice(0, 500)) {
      const [alpha, width] = event.event === "interrupt" ? [0.85, 1.4] : [fighter ? 0.6 : 0.25, 1];
      pen.faded(alpha, () => this.drawLink(pen, event, width));
    }
  }

  /** One lane's signs, with the hit points gained or lost where there is room to say. */
  #drawSigns(events) {
    const { pen, lanes } = this;
    const taken = new Set();
    for (const event of events.toSorted((a, b) => signOf(a).layer - signOf(b).layer)) {
      const [x, y] = lanes.place(event);
      const spot = `${event._sign} ${Math.round(x / 2)}`;
      if (!taken.has(spot)) signOf(event).draw(pen, x, y, lanes.signSize);
      taken.add(spot);
    }
    if (lanes.height <= 20) return;
    let free = -Infinity;
    const wounds = events.filter((event) => signOf(event).gain);
    for (const together of Map.groupBy(wounds, ({ tick }) => tick).values()) {
      const net = together.reduce((sum, event) => sum + gainOf(event), 0);
      const [text, colour] = net > 0 ? [`+${net}`, colours.boon] : [`${-net}`, colours.harm];
      const [x, y] = lanes.place(together[0]);
      if (x - 6 - pen.measure(text, 10, true) > free)
        pen.text(text, x - 6, y + 1, colour, { size: 10, bold: true, align: "right" });
      free = x + 5;
    }
  }
}
