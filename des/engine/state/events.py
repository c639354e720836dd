"""These functions log what happens, as one flat dictionary an event.

With no journal they do nothing, except `attack`, `save` and `roll`, whose caller checks for one.

Each adds an event that has the common fields, and then fills in its own. `line` is that event: one
line of the log.
"""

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
        line = _actor_event("join", fight, combatant)
        line["side"] = fight.plan.sides[combatant.side]
        line["agent"] = fight.policies[combatant.index].name
        line["hp"] = combatant.health.max_hp
        _add_place(fight, line, combatant)


def wounded(fight: Fight, combatant: Combatant) -> None:
    """Log that a combatant who has just joined is still hurt from an earlier fight."""
    if fight.journal is not None:
        _actor_event("wounded", fight, combatant)["hp"] = combatant.health.hp


def slot(fight: Fight) -> None:
    """Log that a slot of the round begins."""
    if fight.journal is not None:
        line = _add_event("slot", fight)
        rounds = fight.rounds
        line["round"] = fight.round() + 1
        line["slot"] = rounds.slots[rounds.slot_of(fight.now)]


def turn(fight: Fight, combatant: Combatant) -> None:
    """Log that a combatant's turn begins."""
    if fight.journal is not None:
        _actor_event("turn", fight, combatant)["round"] = fight.round() + 1


def tie(fight: Fight, combatant: Combatant, label: str, roll: int) -> None:
    """Log a roll that settles who goes first."""
    if fight.journal is not None:
        line = _actor_event("tie", fight, combatant)
        line["rolled_for"] = label
        line["roll"] = roll


def action(fight: Fight, lane: Lane, order: CompiledOrder, chosen: Choice) -> None:
    """Log that a lane begins an action, with its target and the reason for it."""
    if fight.journal is not None:
        line = _action_event("action", fight, lane)
        line["action"] = order.ability.action
        line["target"] = _name(lane.action.target)
        line["reason"] = chosen.reason()
        line["beside"] = lane.is_side
        line["heading"] = None if order.heading is Heading.STAY else order.heading.value


def phase(fight: Fight, lane: Lane) -> None:
    """Log that a lane enters a phase, with how long that will take."""
    if fight.journal is not None and lane.action.order is not None:
        line = _action_event("phase", fight, lane)
        line["action"] = lane.action.order.ability.action
        line["phase"] = "blocked" if lane.state is State.BLOCKED else lane.action.phase.name
        line["ticks"] = _ticks_until(fight, lane.due)


def attack(fight: Fight, source: Source, target: Combatant, hit: bool, figures: list[int]) -> None:
    """Log an attack roll.

    `figures` holds the roll, its bonus, the AC, whether it is a touch attack, and whether it is a
    critical hit.
    """
    line = _source_event("attack", fight, source)
    line["target"] = target.name
    line["missile"] = source.ability is not None and source.ability.missile
    line["roll"] = figures[0]
    line["bonus"] = figures[1]
    line["ac"] = figures[2]
    line["hit"] = hit
    line["touch"] = bool(figures[3])
    line["critical"] = bool(figures[4])


def save(
    fight: Fight, source: Source, victim: Combatant, saved: bool, figures: list[int], against: str
) -> None:
    """Log a saving throw. `figures` are its total and its DC, and `against` may name its rule."""
    line = _source_event("save", fight, source)
    line["source"] = line["actor"]  # whoever called for the save
    line["actor"] = victim.name
    line["total"] = figures[0]
    line["dc"] = figures[1]
    line["saved"] = saved
    line["rolled_for"] = against or source.cause or None


def roll(
    fight: Fight, source: Source, roller: Combatant, name: str, success: bool | None, values: str
) -> None:
    """Log a roll that a ruleset defines. `values` is the JSON of the values that it shows."""
    line = _source_event("roll", fight, source)
    line["source"] = line["actor"]  # whoever called for the roll
    line["actor"] = roller.name
    line["rolled_for"] = name
    line["success"] = success
    line["values"] = values


def loose(fight: Fight, shot: Shot, point: tuple[float, float]) -> None:
    """Log that a shot or a spell sets off on its flight."""
    if fight.journal is not None:
        line = _source_event("loose", fight, shot.source)
        line["target"] = _name(fight.combatant(shot.target))
        line["x"], line["y"] = _in_feet(fight, point)
        line["ticks"] = _ticks_until(fight, shot.due)


def wasted_shot(fight: Fight, shot: Shot, order: CompiledOrder | None, cause: str) -> None:
    """Log that a shot arrives to find its target gone."""
    if fight.journal is not None and order is not None:
        line = _source_event("wasted", fight, shot.source)
        line["action"] = shot.ability.action
        line["target"] = _name(fight.combatant(shot.target))
        line["cause"] = cause
        line["reason"] = order.reason
        line["ticks_lost"] = 0


def cast(
    fight: Fight,
    source: Source,
    target: Combatant | None,
    ability: Ability,
    point: tuple[float, float],
) -> None:
    """Log that a spell takes effect, with its point and its area."""
    if fight.journal is not None:
        line = _source_event("cast", fight, source)
        line["target"] = _name(target)
        line["x"], line["y"] = _in_feet(fight, point)
        # A spell that picks its targets one by one has an `area` only to bound the search.
        has_area = ability.area >= 0 and not ability.picks_in_range
        line["area"] = ability.area * FEET if has_area else None
        line["shape"] = ability.shape.as_drawn() if has_area else None


def backfire(fight: Fight, lane: Lane, chance: int, harmful: bool) -> None:
    """Log that a spell backfires."""
    if fight.journal is not None:
        line = _action_event("backfire", fight, lane)
        line["chance"] = chance
        line["harmful"] = harmful


def check(fight: Fight, lane: Lane, total: int, dc: int) -> None:
    """Log a check to go on with a phase after taking damage."""
    if fight.journal is not None:
        line = _action_event("check", fight, lane)
        line["phase"] = lane.action.phase.name
        line["total"] = total
        line["dc"] = dc
        line["saved"] = total >= dc


def trigger(fight: Fight, combatant: Combatant, target: Combatant | None, name: str) -> None:
    """Log that a trigger goes off."""
    if fight.journal is not None:
        line = _actor_event("trigger", fight, combatant)
        line["target"] = _name(target)
        line["cause"] = name


def offer(fight: Fight, combatant: Combatant, target: Combatant | None, name: str) -> None:
    """Log that a combatant takes an offer."""
    if fight.journal is not None:
        line = _actor_event("offer", fight, combatant)
        line["target"] = _name(target)
        line["cause"] = name


def note(fight: Fight, source: Source, combatant: Combatant, words: str) -> None:
    """Log some words about a combatant, for the story."""
    if fight.journal is not None:
        line = _source_event("note", fight, source)
        line["source"] = line["actor"]  # whoever is behind the note
        line["actor"] = combatant.name
        line["cause"] = words


def damage(
    fight: Fight,
    source: Source,
    victim: Combatant,
    amount: int,
    harm_type: str,
    cause: str,
    defence: str = "",
) -> None:
    """Log damage, with the hit points that it will leave."""
    if fight.journal is not None:
        line = _source_event("damage", fight, source)
        line["target"] = victim.name
        line["amount"] = amount
        line["hp"] = _hp_left(victim)
        line["type"] = harm_type or None
        line["cause"] = cause or source.cause or None
        line["defence"] = defence or None


def heal(fight: Fight, source: Source, target: Combatant, amount: int) -> None:
    """Log healing."""
    if fight.journal is not None:
        line = _source_event("heal", fight, source)
        line["target"] = target.name
        line["amount"] = amount
        line["hp"] = target.health.hp
        line["cause"] = source.cause or None


def pool(fight: Fight, combatant: Combatant, which: Pool, change: int, left: int) -> None:
    """Log that a pool has changed by `change`, and now holds `left`."""
    if fight.journal is not None:
        line = _actor_event("pool", fight, combatant)
        line["pool"] = which.name
        line["ability"] = which.gear
        line["amount"] = change
        line["remaining"] = left


def delay(fight: Fight, source: Source, target: Combatant, native_ticks: int) -> None:
    """Log that a combatant is delayed."""
    if fight.journal is not None:
        line = _source_event("delay", fight, source)
        line["target"] = target.name
        line["ticks"] = _ticks_until(fight, fight.after(native_ticks))


def push(fight: Fight, source: Source, target: Combatant, squares: int) -> None:
    """Log that a combatant is pushed."""
    if fight.journal is not None:
        line = _source_event("push", fight, source)
        line["target"] = target.name
        line["amount"] = squares * FEET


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
    """Log that an action is interrupted.

    `lost` is the ticks of work thrown away, and `short` the ticks that were left until it landed,
    or -1. `spent` says that its spell or costs are lost, and `restarts` that it starts over.
    """
    if fight.journal is not None:
        line = _action_event("interrupt", fight, lane)
        line["source"] = _name(by)
        line["cause"] = cause
        line["phase"] = lane.action.phase.name
        line["ticks_lost"] = lost
        line["ticks_short"] = short if short >= 0 else None
        line["spent"] = spent
        line["restarts"] = restarts


def abort(fight: Fight, lane: Lane, lost: int) -> None:
    """Log that a combatant gives its action up, and so loses `lost` ticks of work."""
    if fight.journal is not None:
        line = _action_event("abort", fight, lane)
        line["phase"] = lane.action.phase.name
        line["ticks_lost"] = lost


def stop(fight: Fight, lane: Lane) -> None:
    """Log that a phase ends early, with no work lost."""
    if fight.journal is not None:
        _action_event("stop", fight, lane)["phase"] = lane.action.phase.name


def choice(fight: Fight, lane: Lane, chosen: Choice) -> None:
    """Log a choice that begins no action."""
    if fight.journal is not None:
        _actor_event("choice", fight, lane.combatant)["reason"] = chosen.reason()


def switch(fight: Fight, lane: Lane, old: Combatant | None) -> None:
    """Log that an action turns to another target."""
    if fight.journal is not None:
        line = _action_event("switch", fight, lane)
        line["target"] = _name(lane.action.target)
        line["old_target"] = _name(old)


def wasted(fight: Fight, lane: Lane, order: CompiledOrder, cause: str) -> None:
    """Log an action that could not land, or an order that could not begin."""
    if fight.journal is not None:
        line = _actor_event("wasted", fight, lane.combatant)
        has_begun = lane.action.order is order
        line["action_id"] = lane.action.id if has_begun else None
        line["ability"] = order.ability.name
        line["action"] = order.ability.action
        line["target"] = _name(lane.action.target) if has_begun else None
        line["cause"] = cause
        line["reason"] = order.reason
        worked = fight.clock.shown(fight.now) - fight.clock.shown(lane.action.worked_from)
        line["ticks_lost"] = worked if has_begun else 0


def move(fight: Fight, combatant: Combatant, lane: Lane | None) -> None:
    """Log a combatant's new place. With no lane, it was moved and took no step of its own."""
    if fight.journal is not None:
        if lane is None:
            line = _actor_event("move", fight, combatant)
            line["action_id"] = None
            line["ability"] = None
        else:
            line = _action_event("move", fight, lane)
        _add_place(fight, line, combatant)


def contact(fight: Fight, combatant: Combatant, enemy: Combatant) -> None:
    """Log that a combatant comes within an enemy's reach for the first time."""
    if fight.journal is not None:
        _actor_event("contact", fight, combatant)["source"] = enemy.name


def draw(fight: Fight, lane: Lane) -> None:
    """Log that a weapon has been drawn."""
    if fight.journal is not None:
        _action_event("draw", fight, lane)


def condition(fight: Fight, combatant: Combatant, held: HeldMark) -> None:
    """Log that a combatant gains a mark, unless the ruleset keeps that mark out of the log."""
    if fight.journal is not None and not held.mark.quiet:
        line = _source_event("condition", fight, held.source)
        source = held.source
        is_own_trigger = source.actor == combatant.index and not source.action_id
        line["source"] = None if is_own_trigger else line["actor"]  # whoever gave the mark
        line["actor"] = combatant.name
        line["condition"] = held.mark.name
        line["amount"] = held.amount
        line["ticks"] = _ticks_until(fight, held.expires)


def kept_condition(fight: Fight, combatant: Combatant, held: HeldMark) -> None:
    """Log a mark that a combatant brings from an earlier fight, as one that nobody gave."""
    if fight.journal is not None and not held.mark.quiet:
        condition(fight, combatant, held)
        fight.journal.events[-1].update({"action_id": None, "source": None})


def condition_end(fight: Fight, combatant: Combatant, held: HeldMark) -> None:
    """Log that a mark ends, unless the ruleset keeps that mark out of the log."""
    if fight.journal is not None and not held.mark.quiet:
        _actor_event("condition_end", fight, combatant)["condition"] = held.mark.name


def spell_end(fight: Fight, source: Source) -> None:
    """Log that a lasting spell is over. What a rule has left, with no action, is not logged."""
    if fight.journal is not None and source.action_id > 0:
        _source_event("spell_end", fight, source)


def down(fight: Fight, combatant: Combatant) -> None:
    """Log that a combatant falls."""
    if fight.journal is not None:
        line = _actor_event("down", fight, combatant)
        health = combatant.health
        line["source"] = _name(fight.combatant(health.attacker))
        line["hp"] = health.hp


def bleed(fight: Fight, combatant: Combatant, amount: int) -> None:
    """Log hit points that are lost without damage."""
    if fight.journal is not None:
        line = _actor_event("bleed", fight, combatant)
        line["amount"] = amount
        line["hp"] = _hp_left(combatant)


def wither(fight: Fight, combatant: Combatant, amount: int) -> None:
    """Log that a combatant's maximum hit points are lowered."""
    if fight.journal is not None:
        line = _actor_event("wither", fight, combatant)
        line["amount"] = amount
        line["remaining"] = combatant.health.max_hp


def shrink(fight: Fight, combatant: Combatant, amount: int) -> None:
    """Log the hit points that are lost because the maximum is now below them."""
    if fight.journal is not None:
        line = _actor_event("bleed", fight, combatant)
        line["amount"] = amount
        line["hp"] = combatant.health.hp


def stable(fight: Fight, source: Source, target: Combatant) -> None:
    """Log that a dying combatant is stabilized."""
    if fight.journal is not None:
        _source_event("stable", fight, source)["target"] = target.name


def dead(fight: Fight, combatant: Combatant, cause: str | None) -> None:
    """Log that a combatant dies."""
    if fight.journal is not None:
        line = _actor_event("dead", fight, combatant)
        line["hp"] = combatant.health.hp
        line["cause"] = cause


def fled(fight: Fight, combatant: Combatant, cause: str | None) -> None:
    """Log that a combatant leaves the field for good."""
    if fight.journal is not None:
        line = _actor_event("fled", fight, combatant)
        line["hp"] = combatant.health.hp
        line["cause"] = cause


def up(fight: Fight, combatant: Combatant) -> None:
    """Log that a fallen combatant is back in the fight."""
    if fight.journal is not None:
        line = _actor_event("up", fight, combatant)
        line["hp"] = combatant.health.hp
        _add_place(fight, line, combatant)


def fight_end(fight: Fight) -> None:
    """Log the end of the fight, with its winner and its reason."""
    if fight.journal is not None:
        line = _add_event("fight_end", fight)
        score = fight.score
        has_winner = score.winner >= 0
        line["winner"] = fight.plan.sides[score.winner] if has_winner else None
        line["reason"] = score.reason


def _add_event(event: str, fight: Fight) -> Event:
    """Add an event with the common fields to the journal, and return it to be filled in."""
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


def _actor_event(event: str, fight: Fight, combatant: Combatant) -> Event:
    """Start an event with this combatant as its actor."""
    line = _add_event(event, fight)
    line["actor"] = combatant.name
    return line


def _action_event(event: str, fight: Fight, lane: Lane) -> Event:
    """Start an event that belongs to a lane's action."""
    line = _actor_event(event, fight, lane.combatant)
    ability = lane.action.ability()
    line["action_id"] = lane.action.id
    line["ability"] = None if ability is None else ability.name
    return line


def _source_event(event: str, fight: Fight, source: Source) -> Event:
    """Add an event that is the doing of this source, and return it to be filled in."""
    line = _actor_event(event, fight, fight.combatants[source.actor])
    line["action_id"] = source.action_id if source.action_id > 0 else None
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
    """Return the hit points that a combatant will have once this wave's damage is applied.

    Damage is logged as it is rolled, and is taken off `health.hp` only later.
    """
    health = combatant.health
    unabsorbed_damage = max(0, health.harm - combatant.temporary_hp())
    hp = health.hp - unabsorbed_damage - health.bled
    return max(hp, combatant.sheet.lowest_hp)


def _ticks_until(fight: Fight, tick: int) -> int | None:
    """Return the logged ticks from now until a tick, or None if it never comes."""
    return None if tick == NEVER else fight.clock.shown(tick) - fight.clock.shown(fight.now)


def _add_place(fight: Fight, line: Event, combatant: Combatant) -> None:
    """Add a combatant's position to an event and, if it is over one square wide, its width."""
    line["x"], line["y"] = fight.terrain.feet(combatant.square)
    line["space"] = (combatant.extra + 1) * FEET if combatant.extra else None
