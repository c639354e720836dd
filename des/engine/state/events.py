"""Writing down what happens, one flat dictionary an event. With no journal, these do nothing."""

from __future__ import annotations

from typing import Final

from des.engine.plan.clock import NEVER
from des.engine.plan.orders import Choice, CompiledOrder, Heading
from des.engine.plan.rules import Pool
from des.engine.plan.tables import Ability
from des.engine.plan.terrain import FEET
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Event, Fight
from des.engine.state.lane import Lane, State
from des.engine.state.pending import HeldMark, Source
from des.engine.state.shots import Shot

DISMISSED: Final = "dismissed"  # why a summoned creature leaves
LEFT_BEHIND: Final = "left behind"  # the cause of death of one who is down when its side loses


def join(fight: Fight, combatant: Combatant) -> None:
    """Log that a combatant enters the fight, with its side, agent, hit points and place."""
    if fight.journal is not None:
        line = _about("join", fight, combatant)
        line["side"], line["agent"] = (
            fight.plan.sides[combatant.side],
            fight.policies[combatant.index].name,
        )
        line["hp"] = combatant.health.hp
        _add_place(fight, line, combatant)


def slot(fight: Fight) -> None:
    """Log that a slot of the round begins."""
    if fight.journal is not None:
        line, rounds = _line("slot", fight), fight.rounds
        line["round"], line["slot"] = fight.round() + 1, rounds.slots[rounds.slot_of(fight.now)]


def tie(fight: Fight, combatant: Combatant, label: str, roll: int) -> None:
    """Log a roll that settles who goes first."""
    if fight.journal is not None:
        line = _about("tie", fight, combatant)
        line["rolled_for"], line["roll"] = label, roll


def action(fight: Fight, lane: Lane, order: CompiledOrder, chosen: Choice) -> None:
    """Log that a lane begins an action, with its target and the reason for it."""
    if fight.journal is not None:
        line = _of("action", fight, lane)
        line["action"], line["target"] = order.ability.action, _name(lane.action.target)
        line["reason"] = (
            f"{chosen.goal.reason} ({chosen.why})" if chosen.why else chosen.goal.reason
        )
        line["beside"] = lane.is_side
        line["heading"] = None if order.heading is Heading.STAY else order.heading.value


def phase(fight: Fight, lane: Lane) -> None:
    """Log that a lane enters a phase, with how long that will take."""
    if fight.journal is not None and lane.action.order is not None:
        line = _of("phase", fight, lane)
        line["action"] = lane.action.order.ability.action
        line["phase"] = "blocked" if lane.state is State.BLOCKED else lane.action.phase.name
        line["ticks"] = _until(fight, lane.due)


def attack(fight: Fight, source: Source, target: Combatant, hit: bool, figures: list[int]) -> None:
    """Log an attack roll.

    `figures` are the roll, its bonus, the AC, and whether touch and critical.
    """
    line = _from("attack", fight, source)
    line["target"] = target.name
    line["missile"] = source.ability is not None and source.ability.missile
    line["roll"], line["bonus"], line["ac"] = figures[0], figures[1], figures[2]
    line["hit"], line["touch"], line["critical"] = hit, bool(figures[3]), bool(figures[4])


def save(fight: Fight, source: Source, victim: Combatant, saved: bool, figures: list[int]) -> None:
    """Log a saving throw. `figures` are its total and its DC."""
    line = _from("save", fight, source)
    line["actor"], line["source"] = victim.name, line["actor"]
    line["total"], line["dc"], line["saved"] = figures[0], figures[1], saved


def roll(
    fight: Fight, source: Source, roller: Combatant, name: str, success: bool | None, values: str
) -> None:
    """Log the values that a ruleset's roll `tells`."""
    line = _from("roll", fight, source)
    line["actor"], line["source"] = roller.name, line["actor"]
    line["rolled_for"], line["success"], line["values"] = name, success, values


def loose(fight: Fight, shot: Shot, point: tuple[float, float]) -> None:
    """Log that a shot or a spell sets off on its flight."""
    if fight.journal is not None:
        line = _from("loose", fight, shot.source)
        line["target"] = _name(fight.combatant(shot.target))
        line["x"], line["y"] = _in_feet(fight, point)
        line["ticks"] = _until(fight, shot.due)


def wasted_shot(fight: Fight, shot: Shot, order: CompiledOrder | None, cause: str) -> None:
    """Log that a shot arrives to find its target gone."""
    if fight.journal is not None and order is not None:
        line = _from("wasted", fight, shot.source)
        line["action"], line["target"] = shot.ability.action, _name(fight.combatant(shot.target))
        line["cause"], line["reason"], line["ticks_lost"] = cause, order.reason, 0


def cast(
    fight: Fight,
    source: Source,
    target: Combatant | None,
    ability: Ability,
    point: tuple[float, float],
) -> None:
    """Log that a spell takes effect, with its point and its area."""
    if fight.journal is not None:
        line = _from("cast", fight, source)
        line["target"] = _name(target)
        line["x"], line["y"] = _in_feet(fight, point)
        line["area"] = ability.area * FEET if ability.area >= 0 else None
        line["shape"] = ability.shape.as_drawn() if ability.area >= 0 else None


def backfire(fight: Fight, lane: Lane, chance: int, harmful: bool) -> None:
    """Log that a spell backfires."""
    if fight.journal is not None:
        line = _of("backfire", fight, lane)
        line["chance"], line["harmful"] = chance, harmful


def check(fight: Fight, lane: Lane, total: int, dc: int) -> None:
    """Log a check to go on with a phase after taking damage."""
    if fight.journal is not None:
        line = _of("check", fight, lane)
        line["phase"] = lane.action.phase.name
        line["total"], line["dc"], line["saved"] = total, dc, total >= dc


def trigger(fight: Fight, combatant: Combatant, target: Combatant | None, name: str) -> None:
    """Log that a trigger goes off."""
    if fight.journal is not None:
        line = _about("trigger", fight, combatant)
        line["target"], line["cause"] = _name(target), name


def offer(fight: Fight, combatant: Combatant, target: Combatant | None, name: str) -> None:
    """Log that a combatant takes an offer."""
    if fight.journal is not None:
        line = _about("offer", fight, combatant)
        line["target"], line["cause"] = _name(target), name


def note(fight: Fight, source: Source, combatant: Combatant, words: str) -> None:
    """Log some words about a combatant, for the story."""
    if fight.journal is not None:
        line = _from("note", fight, source)
        line["actor"], line["source"], line["cause"] = combatant.name, line["actor"], words


def damage(
    fight: Fight, source: Source, victim: Combatant, amount: int, harm_type: str, cause: str
) -> None:
    """Log damage, with the hit points that it will leave."""
    if fight.journal is not None:
        line = _from("damage", fight, source)
        line["target"], line["amount"], line["hp"] = victim.name, amount, _hp_left(victim)
        line["type"], line["cause"] = harm_type or None, cause or source.cause or None


def heal(fight: Fight, source: Source, target: Combatant, amount: int) -> None:
    """Log healing."""
    if fight.journal is not None:
        line = _from("heal", fight, source)
        line["target"], line["amount"], line["hp"] = target.name, amount, target.health.hp
        line["cause"] = source.cause or None


def pool(fight: Fight, combatant: Combatant, which: Pool, change: int, left: int) -> None:
    """Log a change in a pool."""
    if fight.journal is not None:
        line = _about("pool", fight, combatant)
        line["pool"], line["ability"] = which.name, which.gear
        line["amount"], line["remaining"] = change, left


def delay(fight: Fight, source: Source, target: Combatant, native_ticks: int) -> None:
    """Log that a combatant is delayed."""
    if fight.journal is not None:
        line = _from("delay", fight, source)
        line["target"], line["ticks"] = target.name, _until(fight, fight.after(native_ticks))


def push(fight: Fight, source: Source, target: Combatant, squares: int) -> None:
    """Log that a combatant is pushed."""
    if fight.journal is not None:
        line = _from("push", fight, source)
        line["target"], line["amount"] = target.name, squares * FEET


def interrupt(
    fight: Fight,
    lane: Lane,
    cause: str,
    by: Combatant | None,
    lost: int,
    short: int,
    spent: bool,
    restarts: bool,
) -> None:
    """Log that an action is interrupted, with the ticks that are `lost` and how far `short` it
    fell.
    """
    if fight.journal is not None:
        line = _of("interrupt", fight, lane)
        line["source"], line["cause"] = _name(by), cause
        line["phase"], line["ticks_lost"] = lane.action.phase.name, lost
        line["ticks_short"], line["spent"] = short if short >= 0 else None, spent
        line["restarts"] = restarts


def abort(fight: Fight, lane: Lane, lost: int) -> None:
    """Log that a combatant gives its action up."""
    if fight.journal is not None:
        line = _of("abort", fight, lane)
        line["phase"], line["ticks_lost"] = lane.action.phase.name, lost


def stop(fight: Fight, lane: Lane) -> None:
    """Log that a phase ends early, with no work lost."""
    if fight.journal is not None:
        _of("stop", fight, lane)["phase"] = lane.action.phase.name


def choice(fight: Fight, lane: Lane, chosen: Choice) -> None:
    """Log a choice that begins no action."""
    if fight.journal is not None:
        _about("choice", fight, lane.combatant)["reason"] = chosen.goal.reason


def switch(fight: Fight, lane: Lane, old: Combatant | None) -> None:
    """Log that an action turns to another target."""
    if fight.journal is not None:
        line = _of("switch", fight, lane)
        line["target"], line["old_target"] = _name(lane.action.target), _name(old)


def wasted(fight: Fight, lane: Lane, order: CompiledOrder, cause: str) -> None:
    """Log an action that could not land, or an order that could not begin."""
    if fight.journal is not None:
        line, begun = _about("wasted", fight, lane.combatant), lane.action.order is order
        line["action_id"], line["ability"] = lane.action.id if begun else None, order.ability.name
        line["action"] = order.ability.action
        line["target"] = _name(lane.action.target) if begun else None
        line["cause"], line["reason"] = cause, order.reason
        worked = fight.clock.shown(fight.now) - fight.clock.shown(lane.action.worked_from)
        line["ticks_lost"] = worked if begun else 0


def move(fight: Fight, combatant: Combatant, lane: Lane | None) -> None:
    """Log a combatant's new place. With no lane, it was moved and took no step of its own."""
    if fight.journal is not None:
        line = _about("move", fight, combatant) if lane is None else _of("move", fight, lane)
        if lane is None:
            line["action_id"], line["ability"] = None, None
        _add_place(fight, line, combatant)


def contact(fight: Fight, combatant: Combatant, enemy: Combatant) -> None:
    """Log that a combatant comes within an enemy's reach for the first time."""
    if fight.journal is not None:
        _about("contact", fight, combatant)["source"] = enemy.name


def draw(fight: Fight, lane: Lane) -> None:
    """Log that a weapon has been drawn."""
    if fight.journal is not None:
        _of("draw", fight, lane)


def condition(fight: Fight, combatant: Combatant, held: HeldMark) -> None:
    """Log that a combatant gains a mark, unless the mark is quiet."""
    if fight.journal is not None and not held.mark.quiet:
        line, source = _from("condition", fight, held.source), held.source
        by_itself = source.actor == combatant.index and not source.action_id
        line["actor"], line["source"] = combatant.name, None if by_itself else line["actor"]
        line["condition"], line["amount"] = held.mark.name, held.amount
        line["ticks"] = _until(fight, held.expires)


def condition_end(fight: Fight, combatant: Combatant, held: HeldMark) -> None:
    """Log that a mark ends, unless it is quiet."""
    if fight.journal is not None and not held.mark.quiet:
        _about("condition_end", fight, combatant)["condition"] = held.mark.name


def down(fight: Fight, combatant: Combatant) -> None:
    """Log that a combatant falls."""
    if fight.journal is not None:
        line, health = _about("down", fight, combatant), combatant.health
        line["source"], line["hp"] = _name(fight.combatant(health.attacker)), health.hp


def bleed(fight: Fight, combatant: Combatant, amount: int) -> None:
    """Log hit points that are lost without damage."""
    if fight.journal is not None:
        line = _about("bleed", fight, combatant)
        line["amount"], line["hp"] = amount, _hp_left(combatant)


def wither(fight: Fight, combatant: Combatant, amount: int) -> None:
    """Log that a combatant's maximum hit points are lowered."""
    if fight.journal is not None:
        line = _about("wither", fight, combatant)
        line["amount"], line["remaining"] = amount, combatant.health.max_hp


def shrink(fight: Fight, combatant: Combatant, amount: int) -> None:
    """Log the hit points that are lost because the maximum is now below them."""
    if fight.journal is not None:
        line = _about("bleed", fight, combatant)
        line["amount"], line["hp"] = amount, combatant.health.hp


def stable(fight: Fight, lane: Lane, target: Combatant) -> None:
    """Log that a dying combatant is stabilized."""
    if fight.journal is not None:
        _of("stable", fight, lane)["target"] = target.name


def dead(fight: Fight, combatant: Combatant, cause: str | None) -> None:
    """Log that a combatant dies."""
    if fight.journal is not None:
        line = _about("dead", fight, combatant)
        line["hp"], line["cause"] = combatant.health.hp, cause


def fled(fight: Fight, combatant: Combatant, cause: str | None) -> None:
    """Log that a combatant leaves the field for good."""
    if fight.journal is not None:
        line = _about("fled", fight, combatant)
        line["hp"], line["cause"] = combatant.health.hp, cause


def up(fight: Fight, combatant: Combatant) -> None:
    """Log that a fallen combatant is back in the fight."""
    if fight.journal is not None:
        line = _about("up", fight, combatant)
        line["hp"] = combatant.health.hp
        _add_place(fight, line, combatant)


def fight_end(fight: Fight) -> None:
    """Log the end of the fight, with its winner and its reason."""
    if fight.journal is not None:
        line, score = _line("fight_end", fight), fight.score
        line["winner"] = None if score.winner < 0 else fight.plan.sides[score.winner]
        line["reason"] = score.reason


def _line(event: str, fight: Fight) -> Event:
    """Add an event to the journal with the fields that all events have, and return it to be filled
    in.
    """
    journal = fight.journal
    assert journal is not None
    line: Event = {
        "event": event,
        "variant": journal.variant,
        "fight": journal.fight,
        "seq": len(journal.events),
        "tick": fight.clock.shown(fight.now),
        "seconds": fight.clock.seconds(fight.now),
    }
    journal.events.append(line)
    return line


def _about(event: str, fight: Fight, combatant: Combatant) -> Event:
    """Start an event with this combatant as its actor."""
    line = _line(event, fight)
    line["actor"] = combatant.name
    return line


def _of(event: str, fight: Fight, lane: Lane) -> Event:
    """Start an event that belongs to a lane's action."""
    line, ability = _about(event, fight, lane.combatant), lane.action.ability()
    line["action_id"], line["ability"] = lane.action.id, None if ability is None else ability.name
    return line


def _from(event: str, fight: Fight, source: Source) -> Event:
    """Add an event that is the doing of this source, and return it to be filled in."""
    line = _about(event, fight, fight.combatants[source.actor])
    line["action_id"] = source.action_id or None
    line["ability"] = None if source.ability is None else source.ability.name
    return line


def _in_feet(fight: Fight, point: tuple[float, float]) -> tuple[int, int]:
    """Convert a point from squares of the field to feet."""
    terrain = fight.terrain
    return round((point[0] + terrain.left) * FEET), round((point[1] + terrain.top) * FEET)


def _name(combatant: Combatant | None) -> str | None:
    """Return a combatant's name, or None for nobody."""
    return None if combatant is None else combatant.name


def _hp_left(combatant: Combatant) -> int:
    """Return the hit points that a combatant will have once this wave's damage is applied."""
    health = combatant.health
    return health.hp - max(0, health.harm - combatant.temporary_hp()) - health.bled


def _until(fight: Fight, tick: int) -> int | None:
    """Return the logged ticks from now until a tick, or None if it never comes."""
    return None if tick == NEVER else fight.clock.shown(tick) - fight.clock.shown(fight.now)


def _add_place(fight: Fight, line: Event, combatant: Combatant) -> None:
    """Add a combatant's position and size to an event."""
    line["x"], line["y"] = fight.terrain.feet(combatant.square)
    line["space"] = (combatant.extra + 1) * FEET if combatant.extra else None
