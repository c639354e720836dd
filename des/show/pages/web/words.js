// Events, phases and combatants, as the lines of a tooltip.
"use strict";

const SHOWN_ELSEWHERE = new Set(["event", "tick", "actor", "action_id"]);
const WORD_IF_FALSE = { hit: "miss", saved: "failed", success: "failed" };
const DECIDED = new Map([
  ["abort", "gave up"],
  ["switch", "switched"],
]);

/** An event's own fields, by the names that the log gives them. */
function fieldsOf(event) {
  return Object.entries(event)
    .filter(([field]) => !SHOWN_ELSEWHERE.has(field) && !field.startsWith("_"))
    .filter(([field, value]) => value !== null && !(field === "reason" && event.actor))
    .filter(([field, value]) => value !== false || field in WORD_IF_FALSE)
    .map(([field, value]) =>
      value === true ? ["", field] : value === false ? ["", WORD_IF_FALSE[field]] : [field, value],
    );
}

const detailsOf = (event) =>
  fieldsOf(event)
    .map((pair) => pair.join(" ").trim())
    .join(", ");

const sentenceOf = (fight, event) =>
  fight.lineOf.get(event)?.text ?? `${event.actor} ${event.event}: ${detailsOf(event)}`;

function describeEvent(fight, event) {
  const chain = fight.chainOf(event).reverse();
  const decision = fight.events[chain[0]._action] ?? chain[0];
  const told = chain.filter((link) => link === event || fight.lineOf.has(link));
  return [
    `${fight.timeOf(event)} · ${event.event}`,
    ...new Set(told.map((link) => sentenceOf(fight, link))),
    event.lost && `Lost: ${event.lost}`,
    decision.reason &&
      `Why ${decision.actor} ${DECIDED.get(decision.event) ?? "acted"}: ${decision.reason}`,
  ];
}

const taskOf = ({ action, target }) =>
  `${action.ability ?? action.action}${target ? ` → ${target}` : ""}`;

function describeSpan(fight, span) {
  return [
    `${span.fighter.name}: ${taskOf(span)}`,
    `${span.phase.name} from ${fight.timeAt(span.tick)}, for ${span.length}`,
    valueAt(span.fighter.conditions, span.tick),
    fight.lineOf.get(fight.events[span.cut])?.text,
    span.action.reason && `Why: ${span.action.reason}`,
  ];
}

function describeFighter(fighter, time) {
  const state = fighter.stateAt(time);
  const title = `${fighter.name} (${fighter.side.name})`;
  if (state === "away") return [title, "Not here yet"];
  const hp = fighter.hpAt(time);
  const health = fighter.grades?.[hp] ?? `${hp} of ${fighter.full} hp`; // the players get a word
  const [main, side] = [fighter.spanAt(time), fighter.spanAt(time, fighter.sideSpans)];
  const doing = (span) => {
    const target = span === main ? valueAt(fighter.aims, time) : span.target;
    return `${taskOf({ ...span, target })}: ${span.phase.name}`;
  };
  return [
    title,
    [health, state !== "up" && state, valueAt(fighter.conditions, time)].filter(Boolean).join(", "),
    [...fighter.pools].map(([name, levels]) => `${name} ${valueAt(levels, time)}`).join(", "),
    ...[main, side].filter(Boolean).map(doing),
    main?.action.reason && `Why: ${main.action.reason}`,
    fighter.agent && `Agent: ${fighter.agent}`,
  ];
}
