// The signs drawn over the bars. `replay.py` says which one each event has.
"use strict";

const [ON_BAR, OVER_BAR, UNDER_BAR] = [0.62, 0.18, 0.9]; // how far down its lane a sign sits

function drawCross(pen, x, y, reach, colour) {
  pen.cross(x, y, reach + 0.7, colours.card, reach + 1);
  pen.cross(x, y, reach, colour, reach / 2 + 0.4);
}

/** Draws a regular shape, or with no corners a circle, in a colour that is named. */
const solid = (corners, turn, scale, colour) => (pen, x, y, size) =>
  pen.polygon(x, y, size * scale, corners, turn, { fill: colours[colour], stroke: colours.card });
/** The bar shows through. A fill in the card's colour would look solid in the dark theme. */
const hollow = (corners, turn, scale, colour) => (pen, x, y, size) => {
  const outline = (style) => pen.polygon(x, y, size * scale, corners, turn, style);
  outline({ stroke: colours.card, width: size > 4 ? 2.6 : 1.8 });
  outline({ stroke: colours[colour], width: size > 4 ? 1.3 : 1 });
};
const crossed = (scale, colour) => (pen, x, y, size) =>
  drawCross(pen, x, y, size * scale, colours[colour]);

// Later ones are drawn over earlier ones. `gain` is what its `amount` does to hit points.
const SIGNS = {
  trigger: { label: "trigger", level: UNDER_BAR, draw: solid(4, 0, 1.1, "magic") },
  push: { label: "is pushed", level: UNDER_BAR, draw: hollow(3, 3 / 4, 1.3, "ink") },
  delay: { label: "is delayed", level: UNDER_BAR, draw: solid(3, 1 / 4, 1.2, "ink") },
  offer: { label: "takes an offer", level: ON_BAR, draw: hollow(4, 1 / 8, 1.3, "magic") },
  loose: { label: "lets fly", level: ON_BAR, draw: hollow(3, 1 / 4, 1.3, "ink") },
  miss: { label: "misses", level: ON_BAR, draw: hollow(0, 0, 0.9, "ink") },
  hit: { label: "hits", level: ON_BAR, draw: solid(0, 0, 1.1, "hit") },
  cast: { label: "takes effect", level: ON_BAR, draw: solid(4, 0, 1.5, "ink") },
  dropped: { label: "given up or wasted", level: ON_BAR, draw: crossed(0.8, "muted") },
  heal: { label: "is healed", level: OVER_BAR, gain: 1, draw: solid(3, 0, 1.3, "boon") },
  damage: { label: "takes damage", level: OVER_BAR, gain: -1, draw: solid(3, 1 / 2, 1.3, "harm") },
  interrupt: { label: "is interrupted", level: ON_BAR, draw: crossed(1.1, "harm") },
};
Object.values(SIGNS).forEach((sign, layer) => (sign.layer = layer));

const signOf = (event) => SIGNS[event._sign];
const gainOf = (event) => (signOf(event).gain ?? 0) * (event.amount ?? 0);
