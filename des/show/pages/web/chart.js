// Numbers over time, on the axis that the lanes use.
"use strict";

const DASHES = [null, [7, 3], [2, 3], [9, 3, 2, 3]];
const DRAW_COLOUR = "#8b93a0";
const LEAD_IN = 13; // pixels
const FLAG_GAP = 24; // the fewest pixels from one flag to the next

/**
 * A chart has a `title`, and `series` of `{owner, values}`: a side or a combatant, and its track.
 * It may have a fixed `top` and a `unit`. With `leadsIn`, a track's first value is from before the
 * first tick, and is drawn to the left of it.
 */
function chartsOf(fight) {
  const each = (owners, trackOf) =>
    owners
      .map((owner) => ({ owner, values: trackOf(owner) }))
      .filter(({ values }) => values?.length);
  const pools = new Set(fight.fighters.flatMap(({ pools }) => [...pools.keys()]));
  const chances = each(fight.sides, (side) => side.chance);
  const draw = { name: "draw", names: ["draw"], colour: DRAW_COLOUR, index: fight.sides.length };
  if (fight.draws.length) chances.push({ owner: draw, values: fight.draws });
  return [
    ...(chances.length
      ? [{ title: "Chance to win", series: chances, top: 100, unit: "%", leadsIn: true }]
      : []),
    { title: "Hit points by side", series: each(fight.sides, (side) => side.health) },
    { title: "Hit points by combatant", series: each(fight.fighters, (one) => one.health) },
    ...[...pools].map((title) => ({
      title,
      series: each(fight.fighters, (one) => one.pools.get(title)),
    })),
  ];
}

class Chart {
  /** `charts` gives those to choose from, for a fight. */
  constructor(root, view, axis, charts = chartsOf) {
    Object.assign(this, { view, axis });
    this.linesPen = new Pen(root.querySelector("#chart-lines"), view);
    this.nowPen = new Pen(root.querySelector("#chart-now"), view);
    this.legend = new Legend(root.querySelector("#readings"));
    const choice = root.querySelector("#chart-of");
    view.watchFight((fight) => {
      this.charts = charts(fight);
      offer(
        choice,
        this.charts.map(({ title }) => title),
      );
      view.chart = choice.selectedIndex;
    });
    view.watch(["fighter", "chart"], () => this.#chooseSeries());
    view.watch(["from", "to", "fighter", "chart"], () => this.#drawLines());
    view.watch(["from", "to", "fighter", "chart", "time"], () => this.#drawReadings());
    choice.addEventListener("change", () => view.change({ chart: choice.selectedIndex }));
    axis.letScrub(this.nowPen.canvas);
  }

  y(value) {
    return 8 + (this.linesPen.height - 14) * (1 - Math.max(0, value) / this.top);
  }

  #chooseSeries() {
    const { fighter, fight, chart } = this.view;
    this.series = this.charts[chart].series.map(({ owner, values }) => {
      const side = owner.side ?? owner;
      const isPicked = owner === side || (fighter ? owner === fighter : !fight.isCrowded);
      return { owner, values, side, isPicked };
    });
    const all = this.series.flatMap(({ values }) => values);
    const { top = 1, unit = "", leadsIn = false } = this.charts[chart];
    Object.assign(this, { unit, leadsIn });
    this.top = all.reduce((most, { value }) => Math.max(most, value), top);
    this.picked = this.series.filter(({ isPicked }) => isPicked);
    const flag = (pen) => pen.polygon(8, 8, 5, 3, 1 / 2, { fill: colours.magic });
    this.legend.show([
      ...this.picked.map(({ side }) => ["", (pen) => pen.token(side, 8, 8, 4)]),
      ...(fight.turningPoints.length ? [["turning point", flag]] : []),
    ]);
  }

  /** The corners of a line that steps at each change. */
  #staircase(values) {
    const { axis, view } = this;
    const shown = around(values, view.from, view.to);
    const hasLeadIn = this.leadsIn && view.from === values[0].tick;
    const leadIn = hasLeadIn ? level(axis.left - LEAD_IN, axis.left, this.y(values[0].value)) : [];
    const steps = shown.flatMap(({ tick, value }, at) => {
      const until = shown[at + 1]?.tick ?? view.to;
      // Within a tick, only the last value counts.
      if (until === tick && at + 1 < shown.length) return [];
      return [tick, until].map((end) => [Math.max(axis.left, axis.x(end)), this.y(value)]);
    });
    return [...leadIn, ...steps];
  }

  #drawLines() {
    const { linesPen: pen, axis } = this;
    pen.clear();
    axis.drawGrid(pen);
    const step = niceStep(Math.max(1, this.top / 4));
    for (let value = 0; value <= this.top; value += step) {
      const y = Math.round(this.y(value));
      pen.box(axis.left, y, axis.right - axis.left, 1, colours.rule);
      const label = value.toLocaleString("en") + this.unit;
      pen.text(label, axis.gutter, y, colours.muted, { align: "right" });
    }
    const { fight, from, to } = this.view;
    for (const { tick } of between(fight.turningPoints, from, to))
      pen.faded(0.18, () => pen.box(axis.x(tick) - 3, 0, 6, this.y(0), colours.magic));
    for (const { owner, values, side, isPicked } of this.series) {
      const corners = this.#staircase(values);
      if (!corners.length) continue;
      const dash = isPicked && DASHES[side.index % DASHES.length];
      pen.faded(isPicked ? 1 : 0.25, () => pen.line(corners, side.colour, isPicked ? 2 : 1, dash));
      if (owner !== side) continue;
      const area = [[corners[0][0], this.y(0)], ...corners, [axis.right, this.y(0)]];
      const trace = (path) => area.forEach(([x, y]) => path.lineTo(x, y));
      pen.faded(0.08, () => pen.shape(trace, { fill: side.colour }));
    }
  }

  /** The legend has every reading. On the chart, one is named only if no other line is near. */
  #drawReadings() {
    const { nowPen: pen, axis, view } = this;
    const readings = this.picked.map((one) => ({ ...one, value: valueAt(one.values, view.time) }));
    const worded = (value) => (value === undefined ? "–" : value + this.unit);
    readings.forEach(({ owner, value }, at) => this.legend.relabel(at, owner.name, worded(value)));
    pen.clear();
    axis.drawPlayhead(pen);
    if (!axis.showsPlayhead) return;
    const x = axis.x(view.time);
    const isLeft = x < (axis.left + axis.right) / 2;
    const room = (isLeft ? pen.width - x : x - axis.gutter) - 12;
    const present = readings.filter(({ value }) => value !== undefined);
    for (const { owner, side, value } of present) {
      const y = this.y(value);
      pen.token(side, x, y, 4, { fill: side.colour, stroke: colours.card });
      if (present.some((one) => one.owner !== owner && Math.abs(this.y(one.value) - y) < 12))
        continue;
      const text = pen.fitting(
        [...owner.names.map((name) => `${name} ${worded(value)}`), worded(value)],
        room,
      );
      const style = { bold: true, align: isLeft ? "left" : "right", halo: colours.card };
      pen.text(text, x + (isLeft ? 9 : -9), y, colours.ink, style);
    }
  }
}

/** A button over the chart for each turning point. */
class Flags {
  constructor(strip, view, axis, tip) {
    Object.assign(this, { strip, view, axis, tip });
    view.watchFight(({ turningPoints }) => {
      this.buttons = turningPoints.map((line) => this.#buttonFor(line));
      strip.replaceChildren(...this.buttons);
      strip.hidden = !turningPoints.length;
    });
    view.watch(["from", "to"], () => this.#place());
  }

  #buttonFor(line) {
    const { view, tip } = this;
    const button = element("button", "");
    button.ariaLabel = `${line.time}: ${line.text}`;
    const describe = (isLoose) => {
      const { left, top } = button.getBoundingClientRect();
      tip.show(left, top + 8, () => [line.time, line.text], isLoose);
    };
    button.addEventListener("pointerenter", (pointer) => isTouch(pointer) || describe(false));
    button.addEventListener("pointerleave", (pointer) => isTouch(pointer) || tip.hide());
    button.addEventListener("focus", () => describe(false));
    button.addEventListener("blur", () => tip.hide());
    button.addEventListener("click", () => (view.pauseAt(line.tick), describe(true)));
    return button;
  }

  /** Close flags share the room between them, so that each can be hit. */
  #place() {
    const { axis, view, buttons, strip } = this;
    const { turningPoints } = view.fight;
    const shown = between(turningPoints, view.from, view.to);
    buttons.forEach((button, at) => (button.hidden = !shown.includes(turningPoints[at])));
    const half = strip.clientHeight / 2;
    const places = shown.map(({ tick }) => axis.x(tick));
    for (let at = places.length - 2; at >= 0; at--)
      places[at] = Math.min(places[at], places[at + 1] - FLAG_GAP);
    shown.forEach((line, at) => {
      const x = places[at];
      const left = Math.max(x - half, (x + (places[at - 1] ?? -Infinity)) / 2);
      const right = Math.min(x + half, (x + (places[at + 1] ?? Infinity)) / 2, strip.clientWidth);
      const { style } = buttons[turningPoints.indexOf(line)];
      Object.assign(style, { left: `${left}px`, width: `${right - left}px` });
      style.setProperty("--point", `${x - left}px`);
    });
  }
}
