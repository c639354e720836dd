// Small tools for canvases and elements. Users' text only ever goes in as text.
"use strict";

const UP_AND_DOWN = { ArrowUp: -1, ArrowDown: 1 };
const isTouch = ({ pointerType }) => pointerType === "touch";
const level = (from, to, y) => [from, to].map((x) => [x, y]);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Give a <select> these options. It keeps its choice, if that is still among them. */
function offer(select, names) {
  const chosen = select.value;
  select.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
}

/** The style sheet's colours, as a canvas needs them. */
const colours = {};
const COLOURS =
  "card band rule ink muted accent chosen harm hit boon magic wall water cover".split(" ");
const fontFamily = getComputedStyle(document.body).fontFamily;

/** Keep `colours` and the view's sizes up to date. Call it before any part is made. */
function keepColours(view) {
  view.watch([], () => {
    const probe = document.body.appendChild(element("i", ""));
    for (const name of COLOURS) {
      probe.style.color = `var(--${name})`;
      colours[name] = getComputedStyle(probe).color;
    }
    probe.remove();
  });
  addEventListener("resize", () => view.relayout());
  // At once, as a page that is about to be printed gets no more frames.
  const repaint = () => (view.relayout(), view.redraw());
  addEventListener("themechange", repaint);
  matchMedia("print").addEventListener("change", repaint);
}

/** Draws on a canvas, in CSS pixels. With a view, it keeps to the canvas's size. */
class Pen {
  constructor(canvas, view) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.widths = new Map();
    // Sizes are read once for each layout: reading them on every frame would stall the browser.
    view?.watch([], () => this.fit(canvas.clientWidth, canvas.clientHeight));
  }

  fit(width, height) {
    Object.assign(this, { width, height, font: "", isBlank: true });
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.textBaseline = "middle";
    this.context.lineJoin = "round";
  }

  /** A blank canvas is left alone: in print, clearing it would wipe out the one beneath. */
  clear() {
    if (!this.isBlank) this.context.clearRect(0, 0, this.width + 1, this.height + 1);
    this.isBlank = false;
  }

  faded(alpha, draw) {
    const before = this.context.globalAlpha;
    this.context.globalAlpha *= alpha;
    draw();
    this.context.globalAlpha = before;
  }

  within(x, y, width, height, draw) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(x, y, width, height);
    this.context.clip();
    draw();
    this.context.restore();
    this.font = "";
  }

  box(x, y, width, height, colour) {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  /** Fill and outline whatever `trace` puts in the path. */
  shape(trace, { fill, stroke, width = 1, dash }) {
    const context = this.context;
    context.beginPath();
    trace(context);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (!stroke) return;
    context.strokeStyle = stroke;
    context.lineWidth = width;
    if (dash) context.setLineDash(dash);
    context.stroke();
    if (dash) context.setLineDash([]);
  }

  line(points, stroke, width = 1, dash = null) {
    this.shape((path) => points.forEach(([x, y]) => path.lineTo(x, y)), { stroke, width, dash });
  }

  circle(x, y, radius, style) {
    this.shape((path) => path.arc(x, y, radius, 0, 2 * Math.PI), style);
  }

  /** With no corners, a circle. */
  polygon(x, y, radius, corners, turn, style) {
    if (!corners) return this.circle(x, y, radius, style);
    this.shape((path) => {
      for (let corner = 0; corner < corners; corner++) {
        const angle = 2 * Math.PI * (corner / corners + turn);
        path.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
      }
      path.closePath();
    }, style);
  }

  cross(x, y, reach, stroke, width) {
    const diagonal = (slope) => [-reach, reach].map((along) => [x + along, y + slope * along]);
    for (const slope of [1, -1]) this.line(diagonal(slope), stroke, width);
  }

  hatch(x, y, width, height, stroke) {
    this.within(x, y, width, height, () =>
      this.shape(
        (path) => {
          for (let at = x - height; at < x + width; at += 6) {
            path.moveTo(at, y + height);
            path.lineTo(at + height, y);
          }
        },
        { stroke, width: 1.4 },
      ),
    );
  }

  setFont(size, bold) {
    const font = `${bold ? 600 : 400} ${size}px ${fontFamily}`;
    if (font !== this.font) this.context.font = this.font = font;
  }

  measure(text, size = 11, bold = false) {
    const key = `${size} ${bold} ${text}`;
    if (!this.widths.has(key)) {
      this.setFont(size, bold);
      this.widths.set(key, this.context.measureText(text).width);
    }
    return this.widths.get(key);
  }

  /** The first of these texts that fits in bold, or else the last. */
  fitting(texts, room, size = 11) {
    return texts.find((text) => this.measure(text, size, true) <= room) ?? texts.at(-1);
  }

  /** Text is squeezed, never cut, to fit any `room` that is given. */
  text(text, x, y, colour, { size = 11, bold = false, align = "left", halo, room } = {}) {
    const context = this.context;
    this.setFont(size, bold);
    context.textAlign = align;
    if (halo) {
      context.strokeStyle = halo;
      context.lineWidth = 3;
      context.strokeText(text, x, y, room);
    }
    context.fillStyle = colour;
    context.fillText(text, x, y, room);
  }

  /** A side has a shape as well as a colour. */
  token(side, x, y, radius, style = { fill: side.colour }) {
    const [corners, turn, scale] = SIDE_SHAPES[side.index % SIDE_SHAPES.length];
    this.polygon(x, y, radius * scale, corners, turn, style);
  }
}

const SIDE_SHAPES = [
  [0, 0, 1],
  [4, 1 / 8, 1.25],
  [4, 0, 1.25],
  [6, 0, 1.1],
  [5, 0, 1.15],
];

class Legend {
  constructor(list) {
    this.list = list;
  }

  /** Each entry is its text, and a function that paints its 16-pixel sample. */
  show(entries) {
    const item = ([text, draw]) => {
      const pen = new Pen(element("canvas", ""));
      pen.fit(16, 16);
      draw(pen);
      return element("li", "", pen.canvas, element("span", "", text), element("span", "figure"));
    };
    this.list.replaceChildren(...entries.map(item));
  }

  /** The figure is never wrapped or cut, however long the text is. */
  relabel(at, text, figure) {
    const [, ...spans] = this.list.children[at].children;
    [text, ` ${figure}`].forEach((words, place) => {
      if (spans[place].textContent !== words) spans[place].textContent = words;
    });
  }
}
