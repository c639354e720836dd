// Two fights on the same dice, side by side, which show the same second.
"use strict";

function showBranch(root) {
  const view = new View(new Fight(JSON.parse(root.querySelector("script").textContent)));
  keepColours(view);
  const tip = new Tip(root.querySelector("#tip"), view);
  new Timeline(root, view, new TimeAxis(root.querySelector("#ruler"), view), tip);
  new Battlefield(root, view, tip);
  new Story(root.querySelector(".told"), view);
  const zooms = { "zoom-in": 2, "zoom-out": 1 / 2, "zoom-all": 1e-9 };
  for (const [id, factor] of Object.entries(zooms))
    root.querySelector(`#${id}`).addEventListener("click", () => view.zoom(factor));
  return view;
}

/** The two fights' ticks may differ in length. */
const tickAt = (view, seconds) => Math.round((seconds / view.fight.clock.tick) * 1e6) / 1e6;

/** When the reader moves either playhead, move the other. */
function keepInStep(views) {
  const placed = new Map(views.map((view) => [view, view.time]));
  views.forEach((view, index) => {
    const other = views[1 - index];
    view.watch(["time"], () => {
      if (view.time === placed.get(view)) return;
      other.change({ playing: false });
      other.seek(tickAt(other, view.time * view.fight.clock.tick));
      for (const one of views) placed.set(one, one.time);
    });
  });
}

function startPair(root) {
  const views = [...root.querySelectorAll(".branch")].map(showBranch);
  const length = ({ fight }) => fight.last * fight.clock.tick;
  // The controls drive the longer fight, so that they reach the end of both.
  const longer = length(views[0]) < length(views[1]) ? views[1] : views[0];
  new Controls(root.querySelector(".transport"), longer);
  const goToParting = () => {
    for (const view of views) view.pauseAt(Math.floor(tickAt(view, Number(root.dataset.partsAt))));
  };
  root.querySelector("#to-parting").addEventListener("click", goToParting);
  goToParting();
  keepInStep(views);
  for (const view of views) view.redraw();
  return views;
}

const views = startPair(document.querySelector(".pair"));
