// The battlefield's squares, and the camera over them.
"use strict";

const SQUARES = {
  "#": {
    name: "wall",
    draw: (pen, x, y, size) => pen.box(x, y, size + 0.5, size + 0.5, colours.wall),
  },
  "~": {
    name: "water",
    draw(pen, x, y, size) {
      pen.box(x, y, size + 0.5, size + 0.5, colours.water);
      const ripple = [0.55, 0.45, 0.55, 0.45].map((down, at) => [
        x + size * (0.2 + at * 0.2),
        y + size * down,
      ]);
      if (size > 10) pen.faded(0.45, () => pen.line(ripple, colours.accent));
    },
  },
  "+": {
    name: "cover",
    draw: (pen, x, y, size) =>
      pen.polygon(x + size / 2, y + size / 2, size * 0.46, 8, 1 / 16, { fill: colours.cover }),
  },
};

/** In squares: the whole map, or else all the ground that anyone has stood on. */
function boundsOf({ map, fighters, feet }) {
  if (map) return { left: 0, top: 0, width: map[0].length, height: map.length };
  const corners = ({ value: [x, y, space = feet] }) =>
    [feet - space, space - feet].map((across) => [x + across / 2, y + across / 2]);
  const places = fighters.flatMap(({ places }) => places.flatMap(corners));
  const extreme = (pick, axis) =>
    places.reduce((best, place) => pick(best, place[axis]), places[0]?.[axis] ?? 0) / feet;
  const [left, top] = [extreme(Math.min, 0) - 1, extreme(Math.min, 1) - 1];
  const [right, bottom] = [extreme(Math.max, 0) + 2, extreme(Math.max, 1) + 2];
  return { left, top, width: right - left, height: bottom - top };
}

const WHOLE_GROUND = { zoom: 1, x: 0, y: 0 };
const MAX_SQUARE = 44; // pixels, unless the reader zooms in
const SMALL_ON_A_MAP = 12; // pixels: with squares of this size, a map is still shown whole

class Ground {
  square = 1; // in pixels
  isTurned = false; // long ranks on open ground are laid along the screen
  camera = WHOLE_GROUND; // the reader's, or else the one that follows the action

  /** If it `follows`, it closes in on the action wherever the whole ground is too large. */
  constructor(canvas, view, frame, follows) {
    this.view = view;
    this.pen = new Pen(canvas, view);
    view.watchFight((fight) => (this.bounds = frame(fight)));
    view.watch([], () => this.#fit(follows));
    view.watch(["camera", "time", "playing"], () => this.#aim());
  }

  #fit(follows) {
    const { bounds, pen } = this;
    const { fight } = this.view;
    const fit = (across, down) => Math.min(pen.width / across, pen.height / down, MAX_SQUARE);
    const [upright, turned] = [fit(bounds.width, bounds.height), fit(bounds.height, bounds.width)];
    this.isTurned = !fight.map && turned > 1.5 * upright;
    this.wholeSquare = this.isTurned ? turned : upright;
    this.squareFor = ([left, top, right, bottom]) => {
      const size = [right - left, bottom - top].map((length) => length / fight.feet + 4);
      return fit(...(this.isTurned ? size.reverse() : size));
    };
    const isTooSmall = this.wholeSquare < (fight.map ? SMALL_ON_A_MAP : GOOD_SQUARE);
    this.frames = follows && isTooSmall && pen.width ? framesOf(fight, this.squareFor) : [];
    this.drawn = null;
  }

  /** The camera that shows the action now. */
  #onAction() {
    const { bounds } = this;
    const { fight, time } = this.view;
    const box = valueAt(this.frames, time);
    const zoom = box ? this.squareFor(box) / this.wholeSquare : 1;
    if (zoom < 1.2) return WHOLE_GROUND;
    const east = (box[0] + box[2]) / 2 / fight.feet + 0.5 - bounds.left - bounds.width / 2;
    const south = (box[1] + box[3]) / 2 / fight.feet + 0.5 - bounds.top - bounds.height / 2;
    return this.isTurned ? { zoom, x: -south, y: east } : { zoom, x: east, y: south };
  }

  /** While the fight plays, the camera glides to where the action is. */
  #aim() {
    const { view, drawn } = this;
    let camera = view.camera ?? this.#onAction();
    const gap = (part) => camera[part] - drawn[part];
    const isFar = () =>
      Math.hypot(gap("x"), gap("y")) * this.square > 1 || Math.abs(gap("zoom")) > drawn.zoom / 100;
    if (drawn && view.playing && !view.camera && isFar()) {
      const towards = (part) => drawn[part] + gap(part) / 6;
      // The width in view changes evenly, so that what is in both pictures stays in sight.
      const zoom = 1 / (1 / drawn.zoom + (1 / camera.zoom - 1 / drawn.zoom) / 6);
      camera = { zoom, x: towards("x"), y: towards("y") };
    }
    if (drawn && ["zoom", "x", "y"].every((part) => !gap(part))) return;
    this.camera = this.drawn = camera;
    this.#draw();
  }

  /** Whether a pixel is in the picture, and at least so far from its edge. */
  shows([x, y], margin = 0) {
    return Math.min(x, y, this.pen.width - x, this.pen.height - y) >= margin;
  }

  /** The pixel at the middle of the square at these feet. */
  at([x, y]) {
    const { bounds, pen, square, camera } = this;
    const { fight } = this.view;
    const east = x / fight.feet + 0.5 - bounds.left - bounds.width / 2;
    const south = y / fight.feet + 0.5 - bounds.top - bounds.height / 2;
    const [across, down] = this.isTurned ? [-south, east] : [east, south];
    return [
      pen.width / 2 + (across - camera.x) * square,
      pen.height / 2 + (down - camera.y) * square,
    ];
  }

  /** The feet of the square at a pixel. */
  feetAt(across, down) {
    const [x, y] = this.at([0, 0]);
    const [right, below] = [(across - x) / this.square, (down - y) / this.square];
    const squares = this.isTurned ? [below, -right] : [right, below];
    return squares.map((count) => Math.round(count) * this.view.fight.feet);
  }

  /** Bring this pixel to the middle, and zoom. */
  centre([across, down], zoom = this.camera.zoom) {
    const { bounds, pen, square, camera, view } = this;
    const reach = zoom > 1 ? Math.max(bounds.width, bounds.height) / 2 : 0;
    const x = clamp(camera.x + (across - pen.width / 2) / square, -reach, reach);
    const y = clamp(camera.y + (down - pen.height / 2) / square, -reach, reach);
    view.change({ camera: { zoom, x, y } });
    this.#aim(); // at once, as another move may come before the next frame
  }

  #draw() {
    const { bounds, pen } = this;
    const { map } = this.view.fight;
    const size = (this.square = this.camera.zoom * this.wholeSquare);
    pen.clear();
    if (!map) return this.#drawSquares(0, 0, pen.width, pen.height);
    const [left, top] = this.at([0, 0]).map((middle) => middle - size / 2);
    this.#drawSquares(left, top, bounds.width * size, bounds.height * size);
    map.forEach((row, down) => {
      const y = top + down * size;
      if (y < -size || y > pen.height) return;
      [...row].forEach((square, across) =>
        SQUARES[square]?.draw(pen, left + across * size, y, size),
      );
    });
  }

  #drawSquares(left, top, width, height) {
    const { pen, square } = this;
    const [x, y] = this.at([0, 0]).map((middle) => middle - square / 2);
    pen.box(left, top, width, height, colours.band);
    if (square < 6) return;
    pen.within(left, top, width, height, () => {
      for (let at = x % square; at < pen.width; at += square)
        pen.box(Math.round(at), 0, 1, pen.height, colours.rule);
      for (let at = y % square; at < pen.height; at += square)
        pen.box(0, Math.round(at), pen.width, 1, colours.rule);
    });
  }
}
