// Which ground to show when, if all of it at once would make the fighting too small to see.
"use strict";

const MAX_SIGHTINGS = 5000; // a larger fight is looked at fewer times, to keep the page quick
const MELEE = 3; // squares: enemies so close are in a melee, and in the same or neighbouring blocks
const NEAR = 10; // squares: whoever is so near the action is shown with it
const GOOD_SQUARE = 22; // pixels: tokens have room for their letters

/** The box round some boxes or points, as [left, top, right, bottom]. */
function boxRound(boxes) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [left, top, right = left, bottom = top] of boxes) {
    [box[0], box[1]] = [Math.min(box[0], left), Math.min(box[1], top)];
    [box[2], box[3]] = [Math.max(box[2], right), Math.max(box[3], bottom)];
  }
  return box;
}

/** Of these combatants, those who have an enemy close by. */
function inMelee({ feet }, fighters, time) {
  const placed = fighters.map((fighter) => ({ fighter, place: fighter.placeAt(time) }));
  const blockOf = ({ place }) => place.map((along) => Math.floor(along / feet / MELEE));
  const blocks = Map.groupBy(placed, (one) => String(blockOf(one)));
  const hasEnemyClose = (one) => {
    const [east, south] = blockOf(one);
    const isCloseEnemy = ({ fighter, place }) =>
      fighter.side !== one.fighter.side &&
      place.every((along, axis) => Math.abs(along - one.place[axis]) <= MELEE * feet);
    return [-1, 0, 1].some((across) =>
      [-1, 0, 1].some((down) => blocks.get(`${east + across},${south + down}`)?.some(isCloseEnemy)),
    );
  };
  return placed.filter(hasEnemyClose).map(({ fighter }) => fighter);
}

/** Those who are up, and their `core`: any in a melee, or else those with a blow still to come. */
function actionAt(fight, time) {
  const up = fight.fighters.filter((one) => one.stateAt(time) === "up");
  const melee = inMelee(fight, up, time);
  return { up, core: melee.length ? melee : up.filter(({ lastBlow }) => lastBlow >= time) };
}

/**
 * A track of the box, in feet, that is to be in the picture. It changes only when that gains much.
 * `squareFor` gives the size in pixels of a square, if a box fills the picture.
 */
function framesOf(fight, squareFor) {
  const { moments, feet } = fight;
  const samples = clamp(MAX_SIGHTINGS / fight.fighters.length, 10, 100);
  const stride = Math.ceil(moments.length / samples);
  const ticks = moments.filter((_, at) => at % stride === 0).map(({ tick }) => tick);
  const frames = [];
  let best = 0; // the largest square that any moment of the last frame could have had
  ticks.forEach((tick, at) => {
    const { up, core } = actionAt(fight, tick);
    if (!up.length || (!core.length && frames.length)) return;
    const until = (ticks[at + 1] ?? fight.last + 1) - 1;
    const placesOf = (one) => [one.placeAt(tick), one.placeAt(until)];
    const boxOf = (fighters) => boxRound(fighters.flatMap(placesOf));
    const [left, top, right, bottom] = boxOf(core.length ? core : up);
    const isNear = ([x, y]) => Math.max(left - x, x - right, top - y, y - bottom) <= NEAR * feet;
    const [all, near] = [boxOf(up), boxOf(up.filter((one) => placesOf(one).every(isNear)))];
    const showsAll = squareFor(all) >= Math.min(GOOD_SQUARE, squareFor(near)) / 1.5;
    const box = showsAll ? all : near;
    const joined = frames.length && boxRound([frames.at(-1).value, box]);
    best = Math.max(best, squareFor(box));
    if (joined && squareFor(joined) >= Math.min(GOOD_SQUARE, 0.6 * best))
      frames.at(-1).value = joined;
    else {
      frames.push({ tick, value: box });
      best = squareFor(box);
    }
  });
  return frames;
}
