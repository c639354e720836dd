// Puts the parts together, for the fight that the page holds.
"use strict";

/** The fight of a day that the address names, from 1, as in `#encounter=2`. */
const encounterInAddress = () => Number(location.hash.match(/^#encounter=(\d+)/)?.[1] ?? 1);
const ENCOUNTER = encounterInAddress();

/** Return the element with the data of the fight to show. Another fight of a day loads the page anew. */
function chooseEncounter() {
  const items = [...document.querySelectorAll(".day > li")];
  const chosen = items[ENCOUNTER - 1] ?? items[0];
  items.forEach((item, index) => {
    const button = item.querySelector("button");
    button.setAttribute("aria-pressed", item === chosen);
    button.addEventListener("click", () => (location.hash = `#encounter=${index + 1}`));
  });
  addEventListener("hashchange", () => encounterInAddress() !== ENCOUNTER && location.reload());
  return chosen?.querySelector("script") ?? document.getElementById("fight");
}

/** Show the whole fight, unless that makes its usual bar too thin; and cross that in half a minute. */
function chooseStretch(view, room) {
  const { fight, wholeLength } = view;
  const lengths = fight.fighters.flatMap(({ spans }) => spans.map(({ tick, end }) => end - tick));
  const sorted = lengths.filter(Boolean).sort((a, b) => a - b);
  const usual = sorted[sorted.length >> 1] ?? wholeLength;
  view.showStretch(
    fight.first,
    (usual * room) / wholeLength < 4 ? (usual * room) / 14 : wholeLength,
  );
  const seconds = (view.to - view.from) * fight.clock.tick;
  view.change({
    speed: SPEEDS.find((speed) => speed >= 1 && seconds / speed <= 30) ?? SPEEDS.at(-1),
  });
}

/** `#tick=48` in the address moves the playhead and scrolls to the replay, and follows the playhead. */
function tieToAddress(root, view) {
  const wanted = () => location.hash.match(/^#(?:encounter=\d+&)?tick=(\d+)$/)?.[1];
  const scroll = () => wanted() && !isInSight(root) && root.scrollIntoView();
  const go = () => wanted() && (view.pauseAt(Number(wanted())), scroll());
  let timer = 0;
  view.watch(["time"], () => {
    // Browsers limit how often a page may change its address.
    timer ||= setTimeout(() => {
      const tick = Math.floor(view.time);
      timer = 0;
      if (tick !== Number(wanted() ?? view.fight.first))
        history.replaceState(null, "", `#${ENCOUNTER > 1 ? `encounter=${ENCOUNTER}&` : ""}tick=${tick}`);
    }, 400);
  });
  addEventListener("hashchange", go);
  addEventListener("load", scroll); // by then the plots above it have taken their room
  go();
}

function startReplay(root, data) {
  const view = new View(new Fight(data));
  keepColours(view);
  const tip = new Tip(root.querySelector("#tip"), view);
  const lanes = root.querySelector("#lanes");
  const axis = new TimeAxis(root.querySelector("#ruler"), view);
  const parts = {
    timeline: new Timeline(root, view, axis, tip),
    chart: new Chart(root, view, axis),
    flags: new Flags(root.querySelector("#flags"), view, axis, tip),
    battlefield: new Battlefield(root, view, tip),
    story: new Story(root.querySelector("#story"), view),
    events: new EventList(root, view),
    controls: new Controls(root, view),
  };
  chooseStretch(view, Math.max(200, lanes.clientWidth - 140));
  tieToAddress(root, view);
  view.redraw();
  return { view, axis, ...parts };
}

const replay = startReplay(
  document.querySelector(".replay"),
  JSON.parse(chooseEncounter().textContent),
);
