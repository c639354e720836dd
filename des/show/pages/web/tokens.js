// The combatants on the battlefield, and the blows and spells between them.
"use strict";

class Tokens {
  constructor(canvas, view, ground) {
    Object.assign(this, { view, ground, pen: new Pen(canvas, view) });
    view.watch(["time", "camera", "fighter", "playing"], () => this.#draw());
  }

  radiusOf(fighter) {
    const { fight, time } = this.view;
    const { square } = this.ground;
    const more = (fighter.spaceAt(time) ?? fight.feet) / fight.feet - 1;
    return clamp(square * 0.32, fight.isCrowded ? 1.5 : 4, 16) + 0.4 * more * square;
  }

  /** Those who are on the field, whether up or fallen. */
  get present() {
    const { fight, time } = this.view;
    return fight.fighters.filter((one) => !["away", "fled"].includes(one.stateAt(time)));
  }

  pixelOf(fighter, time = this.view.time) {
    return this.ground.at(fighter.placeAt(time));
  }

  at(x, y, reach) {
    const { time } = this.view;
    const away = (fighter) =>
      Math.hypot(this.markOf(fighter)[0] - x, this.markOf(fighter)[1] - y);
    const isMarked = (one) => one.stateAt(time) === "up" || this.ground.shows(this.pixelOf(one));
    const near = this.present.filter(
      (fighter) => isMarked(fighter) && away(fighter) < this.#reachOf(fighter, 1) + reach,
    );
    return near.sort((a, b) => away(a) - away(b) || b.hpAt(time) - a.hpAt(time))[0];
  }

  #draw() {
    const { fight, fighter: picked, time, playing, speed } = this.view;
    const { up = [], fallen = [] } = Object.groupBy(this.present, (one) =>
      one.stateAt(time) === "up" ? "up" : "fallen",
    );
    // The signs of this tick; while playing, those of the last half second or so.
    const linger = playing ? Math.max(1, (0.5 * speed) / fight.clock.tick) : 0;
    const fresh = between(fight.signed, time - linger, time);
    this.pen.clear();
    for (const fighter of fallen) this.#drawFallen(fighter);
    for (const fighter of up) if (!fight.isCrowded || fighter === picked) this.#drawIntent(fighter);
    for (const event of fresh) this.#drawBlow(event);
    for (const fighter of up) this.#drawStanding(fighter);
    const outside = up.filter((one) => !this.ground.shows(this.pixelOf(one)));
    for (const fighter of outside) this.#drawPointer(fighter);
    for (const shot of fight.shots)
      if (shot.tick <= time && time < shot._arrives) this.#drawShot(shot);
    if (picked && this.present.includes(picked))
      this.pen.circle(...this.pixelOf(picked), this.radiusOf(picked) + 8, {
        stroke: colours.accent,
        width: 2,
      });
    const fallenInSight = fallen.filter((one) => this.ground.shows(this.pixelOf(one)));
    const news = fight.isCrowded && this.ground.square < 30 ? [] : fresh;
    this.#drawLabels([...up, ...fallenInSight], news);
  }

  /** Where a combatant is marked: at its token or, if that is out of the picture, at the edge. */
  markOf(fighter) {
    const pixel = this.pixelOf(fighter);
    if (this.ground.shows(pixel)) return pixel;
    const middle = [this.pen.width / 2, this.pen.height / 2];
    const way = pixel.map((along, axis) => along - middle[axis]);
    const share = Math.min(...way.map((along, axis) => (middle[axis] - 9) / Math.abs(along)));
    return middle.map((along, axis) => along + way[axis] * share);
  }

  /** An arrowhead at the edge, for one who is out of the picture. */
  #drawPointer(fighter) {
    const [[x, y], [farX, farY]] = [this.markOf(fighter), this.pixelOf(fighter)];
    const heading = Math.atan2(farY - y, farX - x);
    const corners = [[0, 8], [2.4, 8], [Math.PI, 2], [-2.4, 8]];
    const trace = (path) => {
      for (const [turn, reach] of corners)
        path.lineTo(x + reach * Math.cos(heading + turn), y + reach * Math.sin(heading + turn));
      path.closePath();
    };
    this.pen.shape(trace, { fill: fighter.side.colour, stroke: colours.card });
  }

  #drawFallen(fighter) {
    this.pen.faded(fighter.stateAt(this.view.time) === "dead" ? 0.35 : 0.7, () =>
      this.pen.cross(
        ...this.pixelOf(fighter),
        this.radiusOf(fighter) * 0.6,
        fighter.side.colour,
        2,
      ),
    );
  }

  /** A token, ringed by how far its phase has gone, over a bar of its hit points. */
  #drawStanding(fighter) {
    const { pen } = this;
    const radius = this.radiusOf(fighter);
    const { time } = this.view;
    const [x, y] = this.pixelOf(fighter);
    const span = fighter.spanAt(time);
    pen.token(fighter.side, x, y, radius);
    if (radius < 4) return;
    if (span && !span.phase.faint) {
      const done = span.due === null ? 1 : (time - span.tick) / (span.due - span.tick);
      const ring = (path) =>
        path.arc(x, y, radius * 1.25 + 1, -Math.PI / 2, Math.PI * (2 * done - 0.5));
      pen.shape(ring, { stroke: span.phase.colour, width: radius > 7 ? 3 : 2 });
    }
    const style = {
      size: Math.min(20, Math.round(radius)),
      bold: true,
      align: "center",
      room: 1.8 * radius,
    };
    if (radius >= 7) pen.text(fighter.label, x, y + 0.5, "#fff", style);
    const share = clamp(fighter.hpAt(time) / fighter.full, 0, 1);
    if (share === 1) return;
    pen.box(x - radius, y + radius + 1, 2 * radius, 3, colours.card);
    pen.box(x - radius, y + radius + 1.5, 2 * radius * share, 2, colours.harm);
  }

  #drawIntent(fighter) {
    const { fight, time } = this.view;
    const span = fighter.spanAt(time);
    const target = span && !span.phase.faint && fight.named.get(valueAt(fighter.aims, time));
    if (!target || !target.places.length) return;
    const ends = [this.pixelOf(fighter), this.pixelOf(target)];
    this.pen.faded(0.45, () => this.pen.line(ends, fighter.side.colour, 1, [3, 4]));
  }

  /** A missile or a spell in flight, with the way that it has come. */
  #drawShot(shot) {
    const { fight, time } = this.view;
    const shooter = fight.named.get(shot.actor);
    const [from, to] = [this.pixelOf(shooter, shot.tick), this.ground.at([shot.x, shot.y])];
    const gone = (time - shot.tick) / (shot._arrives - shot.tick);
    const now = from.map((start, axis) => start + (to[axis] - start) * gone);
    this.pen.faded(0.5, () => this.pen.line([from, now], shooter.side.colour, 1.5));
    this.pen.circle(...now, 3.5, { fill: shooter.side.colour, stroke: colours.card });
  }

  #drawBlow(event) {
    const { pen, ground } = this;
    const { named, isCrowded } = this.view.fight;
    if (!["attack", "cast", "push"].includes(event.event)) return;
    const where = (name, tick = event.tick) => this.pixelOf(named.get(name), tick);
    if (event.event === "push")
      return pen.line(
        [where(event.target, event.tick - 1), where(event.target)],
        colours.ink,
        2,
        [2, 3],
      );
    const isCast = event.event === "cast";
    const [x, y] = isCast ? ground.at([event.x, event.y]) : where(event.target);
    const colour = isCast ? colours.magic : event.hit ? colours.harm : colours.muted;
    const width = (event.hit === false ? 1 : 2.5) * (isCrowded ? 0.6 : 1);
    pen.line([where(event.actor), [x, y]], colour, width);
    if (isCast && event.area !== null) this.drawArea(pen, event);
  }

  /** That of a `cast` event. */
  drawArea(pen, cast) {
    const from = this.pixelOf(this.view.fight.named.get(cast.actor), cast.tick);
    const area = (path) => this.#traceArea(path, cast, from, this.ground.at([cast.x, cast.y]));
    pen.faded(0.2, () => pen.shape(area, { fill: colours.magic }));
    pen.shape(area, { stroke: colours.magic, width: 1.5 });
  }

  /** A burst is round its point, and a cone or a line runs to it. Older logs have square bursts. */
  #traceArea(path, { shape, area }, [fromX, fromY], [x, y]) {
    const { square } = this.ground;
    const half = (area / this.view.fight.feet + 0.5) * square;
    if (!shape) return path.roundRect(x - half, y - half, 2 * half, 2 * half, 6);
    if (shape === "burst") return path.arc(x, y, half, 0, 2 * Math.PI);
    const length = Math.hypot(x - fromX, y - fromY) + square / 2;
    const heading = Math.atan2(y - fromY, x - fromX);
    const spread = shape === "cone" ? Math.PI / 4 : Math.asin(square / 2 / length);
    const aside = shape === "cone" ? 0 : square / 2;
    const [across, down] = [aside * Math.sin(heading), -aside * Math.cos(heading)];
    path.moveTo(fromX + across, fromY + down);
    path.arc(fromX, fromY, length, heading - spread, heading + spread);
    path.lineTo(fromX - across, fromY - down);
    path.closePath();
  }

  /** How far a combatant's mark reaches from its middle. A token's ring is at 1.25 times its radius. */
  #reachOf(fighter, scale = 1.25) {
    return this.ground.shows(this.pixelOf(fighter)) ? this.radiusOf(fighter) * scale : 7;
  }

  /** The picked combatant is labelled first, then those to whom something has just happened. */
  #drawLabels(shown, fresh) {
    const { fight, fighter: picked, time } = this.view;
    const taken = shown
      .map((fighter) => [...this.markOf(fighter), this.#reachOf(fighter)])
      .map(([x, y, reach]) => [x - reach, y - reach, x + reach, y + reach]);
    const felt = fresh.filter((event) => signOf(event).gain || event.event === "interrupt");
    const news = Map.groupBy(felt, (event) => fight.subjectOf(event));
    const rank = (one) => (one === picked ? 0 : news.has(one) ? 1 : 2);
    const labelled = shown.filter((one) => !fight.isCrowded || rank(one) < 2);
    for (const fighter of labelled.sort((a, b) => rank(a) - rank(b)).slice(0, 100)) {
      const happened = (news.get(fighter) ?? []).slice(0, 4);
      const words = happened.map((event) => {
        return { 1: `+${event.amount}`, "-1": `−${event.amount}` }[signOf(event).gain] ?? "✕";
      });
      if (!fight.isCrowded || fighter === picked)
        words.unshift(this.pen.fitting(fighter.names, 110));
      const calm = fighter.stateAt(time) === "up" ? colours.ink : colours.muted;
      const colour = !happened.length
        ? calm
        : gainOf(happened[0]) > 0
          ? colours.boon
          : colours.harm;
      this.#label(fighter, words.join(" "), colour, happened.length > 0, taken, rank(fighter) < 2);
    }
  }

  /**
   * It takes the first free place round its token, or is left out. One that `matters` may stand
   * farther off, with a line to its token.
   */
  #label(fighter, text, colour, bold, taken, matters) {
    const { pen } = this;
    const [x, y] = this.markOf(fighter);
    const [reach, width] = [this.#reachOf(fighter), pen.measure(text, 11, bold)];
    const isFree = ([left, top, right, bottom]) =>
      Math.min(left, top, pen.width - right, pen.height - bottom) >= 0 &&
      !taken.some((box) => left < box[2] && box[0] < right && top < box[3] && box[1] < bottom);
    const placesAt = (gap) => {
      const beside = [x - gap - width, x + gap].map((left) => [left, y]);
      const left = clamp(x - width / 2, 0, pen.width - width);
      const overAndUnder = [y - gap - 5, y + gap + 6].map((middle) => [left, middle]);
      return [...(fighter.side.index % 2 ? beside.reverse() : beside), ...overAndUnder];
    };
    const gaps = (matters ? [4, 16, 28, 40, 56, 72, 96, 128] : [4]).map((more) => reach + more);
    const boxes = gaps
      .flatMap(placesAt)
      .map(([left, middle]) => [left, middle - 6, left + width, middle + 6]);
    const at = boxes.findIndex(isFree);
    if (at < 0) return;
    const box = boxes[at];
    taken.push(box);
    if (at >= 4) {
      const end = [clamp(x, box[0], box[2]), clamp(y, box[1], box[3])];
      const share = reach / Math.hypot(end[0] - x, end[1] - y);
      pen.line([[x + (end[0] - x) * share, y + (end[1] - y) * share], end], colour);
    }
    const backing = (path) => path.roundRect(box[0] - 2, box[1] - 1, width + 4, 14, 3);
    pen.faded(0.85, () => pen.shape(backing, { fill: colours.band }));
    pen.text(text, box[0], box[1] + 6.5, colour, { bold });
  }
}
