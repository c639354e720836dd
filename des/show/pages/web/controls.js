// Play, pause, step and scrub, by button and by key.
"use strict";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 100, 1000];
const BUTTONS = {
  play: " ",
  back: "arrowleft",
  forward: "arrowright",
  "zoom-in": "+",
  "zoom-out": "-",
  "zoom-all": "0",
};

function isOnScreen(root) {
  const { top, bottom } = root.getBoundingClientRect();
  return top < innerHeight && bottom > 0;
}

/** Whether a replay is what the reader is looking at. If not, keys are left to scroll the page. */
function isInSight(root) {
  if (root.matches("main > :only-child")) return true;
  const { top, bottom } = root.getBoundingClientRect();
  const seen = Math.min(bottom, innerHeight) - Math.max(top, 0);
  return seen >= Math.min(innerHeight / 2, bottom - top);
}

class Controls {
  #frame = 0;

  constructor(root, view) {
    Object.assign(this, { root, view, commands: this.#commands(root, view) });
    for (const id of ["scrubber", "time", "end", "play", "speed"])
      this[id] = root.querySelector(`#${id}`);
    const { scrubber, speed } = this;
    speed.append(...SPEEDS.map((times) => new Option(`${times}×`, times)));
    view.watchFight(({ first, last }) => Object.assign(scrubber, { min: first, max: last }));
    view.watchFight(({ turningPoints }) =>
      root.querySelector("#flag-keys")?.toggleAttribute("hidden", !turningPoints.length),
    );
    view.watch(["time", "playing", "speed"], () => this.#showClock());
    scrubber.addEventListener("input", () => view.pauseAt(scrubber.valueAsNumber));
    speed.addEventListener("change", () => view.change({ speed: Number(speed.value) }));
    for (const [id, key] of Object.entries(BUTTONS))
      root.querySelector(`#${id}`)?.addEventListener("click", this.commands.get(key));
    addEventListener("keydown", (key) => this.#onKey(key));
  }

  #commands(root, view) {
    const step = (way) => (key) =>
      key.shiftKey ? view.pauseAt(view.time + way) : this.#stepThrough(view.fight.moments, way);
    const commands = {
      " ": () => this.#togglePlay(),
      arrowleft: step(-1),
      arrowright: step(1),
      p: () => this.#stepThrough(view.fight.interrupts, -1),
      n: () => this.#stepThrough(view.fight.interrupts, 1),
      j: () => this.#stepThrough(view.fight.turningPoints, -1),
      k: () => this.#stepThrough(view.fight.turningPoints, 1),
      home: () => view.pauseAt(view.fight.first),
      end: () => view.pauseAt(view.fight.last),
      "+": () => view.zoom(2),
      "=": () => view.zoom(2),
      "-": () => view.zoom(1 / 2),
      0: () => view.showStretch(view.fight.first, view.wholeLength),
      "/": () => root.querySelector("#search")?.focus(),
      escape: () => view.change({ fighter: null, event: null }),
    };
    return new Map(Object.entries(commands));
  }

  #onKey(key) {
    const isForControl =
      key.target.matches("select, textarea, input:not([type=range]), .scrolls") ||
      (key.key === " " && key.target.matches("button"));
    const command = this.commands.get(key.key.toLowerCase());
    if (!command || isForControl || key.ctrlKey || key.metaKey || key.altKey) return;
    if (!isInSight(this.root) && !(this.root.contains(key.target) && isOnScreen(this.root))) return;
    key.preventDefault();
    command(key);
  }

  #togglePlay() {
    const { view } = this;
    if (view.playing) return view.pauseAt(Math.floor(view.time));
    if (view.time >= view.fight.last) view.seek(view.fight.first);
    view.change({ playing: true });
    this.#playOn(performance.now());
  }

  #playOn(then) {
    const { view } = this;
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame((now) => {
      if (!view.playing) return;
      // A hidden tab gets no frames, and should not leap ahead when it is shown again.
      const passed = clamp(now - then, 0, 250) / 1000;
      view.seek(view.time + (passed * view.speed) / view.fight.clock.tick);
      if (view.time < view.fight.last) this.#playOn(now);
      else view.change({ playing: false });
    });
  }

  /** Go to the next or the previous of these things, if there is one. */
  #stepThrough(things, way) {
    const { time } = this.view;
    const thing = way > 0 ? things[countUpTo(things, time)] : latest(things, Math.ceil(time) - 1);
    if (thing) this.view.pauseAt(thing.tick, thing.event ? thing : null);
  }

  #showClock() {
    const { fight, time, playing, speed } = this.view;
    this.scrubber.value = Math.floor(time);
    this.scrubber.ariaValueText = this.time.textContent = fight.timeAt(Math.floor(time));
    const end = fight.timeOf(fight.events.at(-1));
    this.end.textContent = `ends ${fight.clock.axis === "rounds" ? "in" : "at"} ${end}`;
    this.speed.value = speed;
    this.play.classList.toggle("playing", playing);
    this.play.ariaLabel = playing ? "Pause" : "Play";
  }
}
