// The battlefield: its ground and tokens, their legends, and moving about over them.
"use strict";

class Battlefield {
  /** `frame` gives the squares of a fight to show. With none, it follows the action. */
  constructor(root, view, tip, frame = null) {
    this.view = view;
    const field = root.querySelector("#field");
    view.watchFight(({ isCrowded, map }) =>
      field.classList.toggle("tall", isCrowded || map?.length > 12),
    );
    this.ground = new Ground(root.querySelector("#ground"), view, frame ?? boundsOf, !frame);
    const reset = root.querySelector("#field-reset");
    view.watch(["camera"], () => {
      field.classList.toggle("zoomed", view.camera?.zoom > 1);
      reset.hidden = !view.camera || !this.ground.frames.length;
    });
    reset.addEventListener("click", () => view.change({ camera: null }));
    view.watch(["time", "fighter"], () => this.#follow());
    this.tokens = new Tokens(root.querySelector("#tokens"), view, this.ground);
    this.#showLegends(root);
    this.#listen(this.tokens.pen.canvas, tip);
    root.querySelector("#field-in").addEventListener("click", () => this.zoom(2));
    root.querySelector("#field-out").addEventListener("click", () => this.zoom(1 / 2));
  }

  /** It goes to the picked combatant, or else closes in on the action, and never on empty ground. */
  zoom(factor) {
    const { view, ground, tokens } = this;
    if (factor > 1 && ground.square >= 60) return;
    const middle = [ground.pen.width / 2, ground.pen.height / 2];
    let aim = middle;
    if (tokens.present.includes(view.fighter)) aim = tokens.pixelOf(view.fighter);
    else if (factor > 1) aim = this.#heartOfAction(middle, factor) ?? middle;
    ground.centre(aim, Math.max(1, ground.camera.zoom * factor));
  }

  /** The pixel of whoever is most in the thick of it, unless the reader has someone in the middle. */
  #heartOfAction(middle, factor) {
    const { view, ground, tokens } = this;
    const { up, core } = actionAt(view.fight, view.time);
    const inSight = (fighters) =>
      fighters.map((one) => tokens.pixelOf(one)).filter((pixel) => ground.shows(pixel));
    const staysInSight = (pixel) =>
      pixel.every((along, axis) => Math.abs(along - middle[axis]) * factor < 0.8 * middle[axis]);
    if (view.camera?.zoom > 1 && inSight(tokens.present).some(staysInSight)) return middle;
    const pixels = [core, up, tokens.present].map(inSight).find(({ length }) => length);
    if (!pixels) return undefined;
    const [left, top, right, bottom] = boxRound(pixels);
    if (Math.max((right - left) / middle[0], (bottom - top) / middle[1]) * factor < 1.6)
      return [(left + right) / 2, (top + bottom) / 2]; // they all fit
    const [x, y] = [0, 1].map(
      (axis) => pixels.map((pixel) => pixel[axis]).sort((a, b) => a - b)[pixels.length >> 1],
    );
    const away = ([across, down]) => Math.hypot(across - x, down - y);
    return pixels.reduce((best, pixel) => (away(pixel) < away(best) ? pixel : best));
  }

  /** Once the reader has zoomed in, keep the picked combatant well inside the picture. */
  #follow() {
    const { view, ground, tokens } = this;
    if (!(view.camera?.zoom > 1) || !view.fighter?.places.length) return;
    const [x, y] = tokens.pixelOf(view.fighter);
    const isInside = (place, size) => Math.abs(place - size / 2) < 0.35 * size;
    if (!isInside(x, ground.pen.width) || !isInside(y, ground.pen.height)) ground.centre([x, y]);
  }

  #listen(canvas, tip) {
    const { view, ground, tokens } = this;
    let [last, reach] = [null, 4];
    const pointedAt = ({ offsetX, offsetY }) => tokens.at(offsetX, offsetY, reach);
    canvas.addEventListener("pointerdown", (pointer) => {
      [last, reach] = [pointer, isTouch(pointer) ? 14 : 4];
    });
    canvas.addEventListener("pointermove", (pointer) => {
      canvas.style.cursor = pointedAt(pointer) ? "pointer" : "";
      if (!last || !pointer.buttons || ground.camera.zoom === 1) return;
      const { width, height } = ground.pen;
      const [across, down] = [pointer.clientX - last.clientX, pointer.clientY - last.clientY];
      // Neither a shaky click nor a finger that scrolls the page stops it following the action.
      if (!view.camera && (isTouch(pointer) || Math.hypot(across, down) < 6)) return;
      ground.centre([width / 2 - across, height / 2 - down]);
      last = pointer;
    });
    canvas.addEventListener(
      "click",
      (pointer) => pointedAt(pointer) && view.pick(pointedAt(pointer)),
    );
    tip.serve(canvas, (x, y) => {
      const fighter = tokens.at(x, y, reach);
      return fighter && describeFighter(fighter, view.time);
    });
  }

  #showLegends(root) {
    const { view, ground } = this;
    const sides = new Legend(root.querySelector("#sides"));
    const key = new Legend(root.querySelector("#ground-legend"));
    const fielded = () => view.fight.sides.filter(({ members }) => members.length);
    view.watch([], () => {
      sides.show(fielded().map((side) => ["", (pen) => pen.token(side, 8, 8, 5)]));
      key.show(legendOfField(view.fight, ground.isTurned));
    });
    view.watch(["time"], () =>
      fielded().forEach(({ name, members }, at) => {
        const inState = (state) => members.filter((one) => one.stateAt(view.time) === state).length;
        const fled = inState("fled") ? `, ${inState("fled")} fled` : "";
        sides.relabel(at, `${name}:`, `${inState("up")} of ${members.length} up${fled}`);
      }),
    );
  }
}

function legendOfField({ map, feet, signed }, isTurned) {
  const square = (path) => path.rect(2.5, 2.5, 11, 11);
  const ring = (path) => path.arc(8, 8, 5, -Math.PI / 2, Math.PI);
  const stroke = (colour, width, dash) => (pen) => pen.line(level(0, 16, 8), colour, width, dash);
  return [
    [
      `a square is ${feet} ft${isTurned ? "; west is up" : ""}`,
      (pen) => pen.shape(square, { fill: colours.band, stroke: colours.muted }),
    ],
    ...Object.entries(SQUARES)
      .filter(([letter]) => map?.some((row) => row.includes(letter)))
      .map(([, { name, draw }]) => [name, (pen) => draw(pen, 2, 2, 12)]),
    ["phase under way", (pen) => pen.shape(ring, { stroke: colours.muted, width: 2.5 })],
    ["target", stroke(colours.muted, 1, [3, 3])],
    ["hit", stroke(colours.harm, 2.5)],
    signed.some(({ event }) => event === "loose") && [
      "in flight",
      (pen) => pen.circle(8, 8, 3.5, { fill: colours.muted }),
    ],
    signed.some(({ event }) => event === "push") && ["pushed", stroke(colours.ink, 2, [2, 3])],
    ["fallen", (pen) => pen.cross(8, 8, 4, colours.muted, 2)],
  ].filter(Boolean);
}
