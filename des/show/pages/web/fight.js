// A fight, whole or so far, from the data that `replay.py` works out. Nothing here knows a rule.
"use strict";

/** How many items of a list in order of time have their tick at or before this one. */
function countUpTo(items, tick) {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (items[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

const latest = (items, tick) => items[countUpTo(items, tick) - 1];
const between = (items, from, to) =>
  items.slice(countUpTo(items, from - 1e-6), countUpTo(items, to));
/** Those between two ticks, and the one before them, which may reach in. */
const around = (items, from, to) =>
  items.slice(Math.max(0, countUpTo(items, from - 1) - 1), countUpTo(items, to));
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** A track is a list of changes: from each tick on, a value holds. */
const track = (pairs) => pairs.map(([tick, value]) => ({ tick, value }));
const valueAt = (changes, tick) => latest(changes, tick)?.value;

const isInstant = (span) => span.due === span.tick && !span.phase.faint;

function unpack({ shapes, texts, rows }) {
  return rows.map(([shape, ...values]) => {
    const record = {};
    shapes[shape].forEach(([field, isText], at) => {
      record[field] = isText ? texts[values[at]] : values[at];
    });
    return record;
  });
}

class Fighter {
  constructor(data, row, side) {
    Object.assign(this, data, { row, side, spans: [], sideSpans: [], signs: [], lastBlow: -1 });
    for (const name of ["places", "health", "states", "conditions", "aims"])
      this[name] = track(data[name]);
    this.pools = new Map(Object.entries(data.pools).map(([name, pairs]) => [name, track(pairs)]));
  }

  /** "away" before it joins; then "up", "down", "dead" or "fled". */
  stateAt(tick) {
    return valueAt(this.states, tick) ?? "away";
  }

  hpAt(tick) {
    return valueAt(this.health, tick) ?? 0;
  }

  spanAt(tick, spans = this.spans) {
    const span = latest(spans, tick);
    const isUnderWay = span && tick === span.end && span.cut === undefined && span.isLast;
    return span && (tick < span.end || isUnderWay) ? span : undefined;
  }

  /** In feet. Between two ticks, it glides along the steps that land on the next. */
  placeAt(time) {
    const done = countUpTo(this.places, time);
    if (!done) return this.places[0].value.slice(0, 2);
    const along = (time % 1) * (countUpTo(this.places, Math.ceil(time)) - done);
    const from = this.places[done - 1 + Math.floor(along)].value;
    const to = this.places[done - 1 + Math.ceil(along)].value;
    return [0, 1].map((axis) => from[axis] + (to[axis] - from[axis]) * (along % 1));
  }

  /** In feet; nothing if it takes one square. */
  spaceAt(time) {
    return valueAt(this.places, time)?.[2];
  }
}

class Fight {
  constructor(data) {
    const { clock, map, feet, phases } = data;
    Object.assign(this, { clock, map, feet, phases, times: track(data.times) });
    this.sides = data.sides.map((side, index) => {
      const chance = track(data.chances?.[index] ?? []);
      return { ...side, index, health: track(side.health), chance, members: [] };
    });
    this.draws = track(data.draws ?? []); // the chance of one
    this.fighters = data.fighters.map((one, row) => new Fighter(one, row, this.sides[one.side]));
    for (const fighter of this.fighters) fighter.side.members.push(fighter);
    this.named = new Map(this.fighters.map((fighter) => [fighter.name, fighter]));
    this.isCrowded = this.fighters.length > 16;

    this.events = unpack(data.events);
    this.first = this.events[0].tick;
    this.last = this.events.at(-1).tick;
    /** The ticks on which something happened. */
    this.moments = [...new Set(this.events.map(({ tick }) => tick))].map((tick) => ({ tick }));
    this.signed = this.events.filter((event) => event._sign);
    this.shots = this.events.filter(({ event }) => event === "loose");
    this.turns = this.events.filter(({ event }) => event === "turn");
    this.interrupts = this.events.filter(({ event }) => event === "interrupt");
    for (const event of this.signed) this.subjectOf(event).signs.push(event);
    for (const { tick, actor, target } of this.signed)
      for (const name of [actor, target])
        if (this.named.has(name)) this.named.get(name).lastBlow = tick;

    this.lineOf = new Map();
    this.story = data.story.map(([tick, time, text, kind, seqs]) => {
      const line = { tick, time, text, kind, event: this.events[seqs.at(-1)] ?? null };
      for (const seq of seqs) this.lineOf.set(this.events[seq], line);
      return line;
    });

    this.turningPoints = this.story.filter(({ kind }) => kind === "turn");

    for (const span of unpack(data.spans)) {
      span.action = this.events[span.action];
      span.phase = phases[span.phase];
      span.fighter = this.named.get(span.action.actor);
      span.isLast = span.end === this.last && span.due !== span.end;
      const spans = span.fighter[span.action.beside ? "sideSpans" : "spans"];
      if (isInstant(span)) {
        // Those of one tick, such as a turn's move and attack, are drawn side by side.
        span.together = (spans.at(-1)?.tick === span.tick && spans.at(-1).together) || [];
        span.together.push(span);
      }
      spans.push(span);
    }
  }

  /** The combatant that an event befell. */
  subjectOf(event) {
    return this.named.get(event._subject ?? event.actor);
  }

  /** The event, then what caused it, then what caused that. */
  chainOf(event) {
    return event ? [event, ...this.chainOf(this.events[event._cause])] : [];
  }

  /** In the ruleset's words. Not every tick of a long fight has its own. */
  timeAt(tick) {
    const named = latest(this.times, tick);
    return named.tick === tick ? named.value : `after ${named.value}`;
  }

  timeOf(event) {
    return event._time ?? this.timeAt(event.tick);
  }
}
