"""This module says what a table asks, what may be answered, and what is about to happen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from des.agent.order import AIMS, FOLLOW, Name, Order
from des.engine.inputs import OfferMade, OrderFrom, OrderWanted, RollWanted
from des.engine.plan.clock import NEVER
from des.engine.plan.orders import NOBODY, Choice, CompiledOrder, Heading, Wake
from des.engine.plan.tables import Ability, Ends
from des.engine.plan.terrain import FEET
from des.engine.preview import Forecast, Preview
from des.engine.space.distance import gap_between
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane, State
from des.live import aiming, entries, mat
from des.live.play import Play
from des.show.story.time import TimeWords
from des.show.wording import spoken
from des.wording import listed, possessive

_CONCERNS = {
    Wake.TARGET_LOST: "its target is gone",
    Wake.HIT: "it has been hit",
    Wake.CONTACT: "an enemy has closed in",
}
_WAITS_A_SLOT = "is asked again when there is anything to answer"
_WAITS_A_ROUND = "waits a round, or until it is hurt or reached, an enemy casts, or anyone falls"
_NEVER_BY_ITSELF = "0"  # a `hold_until` that is always false, so only a person ends the hold
_MAX_ACTIONS_NAMED = 3
_GEAR_ACTIONS = ("attack", "cast", "use")


def question(play: Play) -> dict[str, Any] | None:
    """Return what the fight waits for, with the answers on offer. None once it is over."""
    wanted = play.playthrough.question
    fight = play.fight
    if wanted is None:
        return None
    lane = fight.lanes[wanted.combatant]
    asked = {"who": lane.combatant.name}
    if isinstance(wanted, RollWanted):
        dice = {"count": wanted.count, "faces": wanted.faces, "summed": wanted.summed}
        return {
            "kind": "roll",
            **asked,
            "for": wanted.purpose,
            **dice,
            "about": _action_behind_roll(fight, lane),
        }
    if isinstance(wanted, OfferMade):
        about = play.scenario.built.ruleset.file.offers[wanted.offer].about
        return {"kind": "offer", **asked, "for": spoken(wanted.offer), "about": str(about)}
    return {
        "kind": "order",
        **asked,
        "free": lane.is_free(),
        "about": _left_in_turn(play, lane) if lane.is_free() else _why_asked(lane),
        "wait": "end turn" if fight.rounds.has_turns else "wait",
        "suggestion": _suggestion(play),
        "options": _options(play, lane),
    }


def outlook(play: Play) -> dict[str, Any]:
    """Return what is about to happen, if nothing gets in the way.

    `turns` is the page's list of who is due when, and `bars` are the phases still to come.
    """
    fight = play.playthrough.at_rest()
    wanted = play.playthrough.question
    if fight is None or wanted is None:  # it is still in its opening rolls, or is over
        return {"turns": [], "bars": []}
    preview = Preview(fight, None, None)
    asked = wanted.combatant if isinstance(wanted, OrderWanted) else NOBODY
    words = TimeWords(play.scenario)
    turns = []
    for lane, forecast in zip(fight.lanes, preview.forecasts, strict=True):
        me = lane.combatant
        if not me.able():
            continue
        if me.index == asked:
            tick, what = fight.now, "chooses"
        else:
            tick, what = _next_due(fight, lane, forecast), _next_deed(fight, lane, forecast, words)
        turn = {
            "who": me.name,
            "tick": None if tick == NEVER else fight.clock.shown(tick),
            "time": _when_due(fight, tick, words),
            "what": what + _shots_in_the_air(fight, me.index, words),
        }
        turns.append((tick, me.index != asked, turn))
    turns.sort(key=lambda row: row[:2])  # by tick, and then whoever is asked first
    return {
        "turns": [turn for _, _, turn in turns],
        "bars": [*_running_bars(fight), *_bars(preview)],
    }


def _when_due(fight: Fight, tick: int, words: TimeWords) -> str:
    """Return the words for when a combatant is due. `tick` is NEVER if that is not yet known."""
    if tick == NEVER:
        return "next round" if fight.rounds.rerolls_turns else "waits"
    return "now" if tick == fight.now else words.time(fight.clock.shown(tick))


def _shots_in_the_air(fight: Fight, actor: int, words: TimeWords) -> str:
    """Return a clause such as "; longbow in the air until 5.2 s" for each of an actor's shots."""
    clauses = ""
    for shot in fight.shots:
        if shot.source.actor == actor:
            due = words.time(fight.clock.shown(shot.due))
            clauses += f"; {_ability_name(shot.ability)} in the air until {due}"
    return clauses


def _next_due(fight: Fight, lane: Lane, forecast: Forecast) -> int:
    """Return the tick on which a combatant next strikes or chooses, or NEVER if it is unknown."""
    will_strike = forecast.acts != NEVER
    tick = forecast.acts if will_strike else forecast.free
    if fight.rounds.has_turns and tick > fight.now:  # its next turn may come sooner than that
        return min(tick, lane.combatant.turn_at)
    return tick


def _next_deed(fight: Fight, lane: Lane, forecast: Forecast, words: TimeWords) -> str:
    """Describe what a combatant does when it is next due, as in "chooses" or "longbow → ogre"."""
    what = _under_way(fight, lane) if _has_plans(lane) else "chooses"
    flies_first = forecast.lands > forecast.acts
    if flies_first:
        what += f", landing at {words.time(fight.clock.shown(forecast.lands))}"
    return what


def preview(play: Play, entry: entries.Give) -> dict[str, Any]:
    """Return what an order would do: its phases, its area, when it lands, and a text about it."""
    fight = play.fight
    lane = play.asked()
    given = play.consider(entry)
    choice = given.choice if isinstance(given, OrderFrom) else given
    if choice is not None and choice.goal.passes:  # to pass is to choose nothing
        choice = None
    if choice is not None:
        order = choice.goal
    elif lane.action.order is not None and not lane.is_free():
        order = lane.action.order  # with no choice, a busy combatant carries on
    else:
        return {"text": _effect_of_waiting(fight), "bars": [], "lands": None}
    preview = Preview(fight, lane, choice)
    forecast = preview.forecasts[lane.combatant.index]
    clauses = _timing_clauses(play, lane, order, forecast)
    area = None
    if choice is not None and not play.time_only:
        area = aiming.area_of(fight, lane.combatant, choice)
    if area is not None:
        clauses.append(f"as they stand, it catches {listed(area['caught']) or 'nobody'}")
    bars = _bars(preview)
    if choice is None:  # the phase under way goes on too
        bars = [*_running_bars(fight), *bars]
    return {
        "text": "; ".join(clauses),
        "area": area,
        "bars": [bar for bar in bars if bar["who"] == lane.combatant.name],
        "lands": None if forecast.lands == NEVER else fight.clock.shown(forecast.lands),
    }


def _timing_clauses(play: Play, lane: Lane, order: CompiledOrder, forecast: Forecast) -> list[str]:
    """Return clauses that say when an order lands, and when its giver is free again."""
    fight = play.fight
    words = TimeWords(play.scenario)
    shown = fight.clock.shown
    has_rolled_length = any(phase.rolled is not None for phase in order.ability.schedules[0].phases)
    at = "at about" if has_rolled_length else "at"
    will_land = forecast.lands != NEVER
    is_held = order.hold_until is not None and not will_land
    clauses = []
    if is_held:
        clauses.append("is held until its trigger")
    elif fight.rounds.has_turns and forecast.lands == fight.now:
        clauses.append("takes effect now")
    elif will_land:
        timing = _timing_against_enemy(play, lane, forecast.lands)
        clauses.append(f"lands {at} {words.time(shown(forecast.lands))}{timing}")
    if fight.rounds.has_turns:
        clauses.append("the turn goes on" if forecast.free == fight.now else "the turn ends")
    elif forecast.free not in (NEVER, forecast.lands) and not is_held:
        clauses.append(f"free again {at} {words.time(shown(forecast.free))}")
    return clauses


def _effect_of_waiting(fight: Fight) -> str:
    """Describe what happens to a combatant who is told to wait."""
    if fight.rounds.has_turns:
        return "ends the turn"
    return _WAITS_A_SLOT if fight.rounds.slotted else _WAITS_A_ROUND


def _left_in_turn(play: Play, lane: Lane) -> str:
    """Describe what a combatant has yet to spend in its turn. On a timeline, this is empty."""
    me = lane.combatant
    declared = play.scenario.built.ruleset.file.pools
    if play.fight.tick.is_declaring:
        return "declare a spell now, before initiative is rolled, or end the turn to cast none"
    left = [
        f"{level} {declared[pool.name].about}"
        for pool, level in zip(me.sheet.pools, me.pools, strict=True)
        if pool.per_turn and level and declared[pool.name].about
    ]
    return f"left in this turn: {listed(left)}" if left else ""


def _timing_against_enemy(play: Play, lane: Lane, lands: int) -> str:
    """Return a clause such as ", 2 s before the ogre's club" for an order due on tick `lands`.

    The comparison is with the enemy spell that lands nearest in time or, failing that, the nearest
    other action. The clause is empty if the enemy has nothing coming.
    """
    fight = play.fight
    threats = [landing for landing in _landings_ahead(fight) if landing.side != lane.combatant.side]
    if not threats:
        return ""
    spells = [threat for threat in threats if threat.is_spell]
    # Of two that are equally near, the earlier is taken.
    nearest = min(
        spells or threats, key=lambda threat: (abs(threat.due - lands), threat.due, threat.words)
    )
    if nearest.due == lands:
        return f", together with {nearest.words}"
    span = TimeWords(play.scenario).span(fight.clock.shown(abs(nearest.due - lands)))
    return f", {span} {'before' if lands < nearest.due else 'after'} {nearest.words}"


@dataclass(frozen=True)
class _Landing:
    """This is a shot in the air or an action under way, which is to land on the tick `due`."""

    due: int
    side: int
    is_spell: bool
    words: str  # such as "the ogre's club"


def _landings_ahead(fight: Fight) -> Iterator[_Landing]:
    """Yield each shot in the air, and each action under way that has a known time to land."""

    def landing(actor: Combatant, ability: Ability, due: int) -> _Landing:
        words = f"{possessive(actor.name)} {_ability_name(ability)}"
        return _Landing(due, actor.side, ability.is_spell(), words)

    for shot in fight.shots:
        yield landing(fight.combatants[shot.source.actor], shot.ability, shot.due)
    for lane, forecast in zip(fight.lanes, Preview(fight, None, None).forecasts, strict=True):
        order, _target = _intention(fight, lane)
        if order and forecast.lands != NEVER:
            yield landing(lane.combatant, order.ability, forecast.lands)


def _ability_name(ability: Ability) -> str:
    """Return an ability's name as words."""
    return spoken(ability.name or ability.action)


def _running_bars(fight: Fight) -> Iterator[dict[str, Any]]:
    """Yield a timeline bar for the rest of each phase under way whose end is known."""
    shown = fight.clock.shown
    for lane in fight.lanes:
        if lane.state is State.PLAYING and fight.now < lane.due < NEVER:
            yield _bar(
                lane.combatant.name, lane.action.phase.name, shown(fight.now), shown(lane.due)
            )


def _bars(preview: Preview) -> list[dict[str, Any]]:
    """Return the bars of the phases to come. A move is one bar, and side actions have none."""
    bars: list[dict[str, Any]] = []
    last_bar: dict[str, dict[str, Any]] = {}
    for event in preview.journal.events:
        if event["event"] == "phase" and event["action_id"] in preview.main_actions:
            who, tick, ticks = event["actor"], event["tick"], event["ticks"] or 0
            last = last_bar.get(who)
            # Each step of a move is a phase of its own, which extends the bar of the step before.
            if last and last["phase"] == event["phase"] and last["end"] == tick:
                last["end"] += ticks
            else:
                last_bar[who] = _bar(who, event["phase"], tick, tick + ticks)
                bars.append(last_bar[who])
    return bars


def _bar(who: str, phase: str, start: int, end: int) -> dict[str, Any]:
    """Return one bar of the page's timeline."""
    return {"who": who, "phase": phase, "start": start, "end": end}


def _has_plans(lane: Lane) -> bool:
    """Return whether a lane has chosen an action, has one still to land, or is walking."""
    phase = lane.action.phase
    chosen = lane.question.choice
    has_chosen = chosen is not None and chosen.begins is not None
    has_landing_ahead = phase.to_landing >= 0
    is_walking = phase.ends is Ends.STEPS
    return has_chosen or has_landing_ahead or is_walking


def _intention(fight: Fight, lane: Lane) -> tuple[CompiledOrder | None, str]:
    """Return the order that a lane has just chosen or is carrying out, and its target's name.

    The name is empty if the order has no target, or targets its own giver.
    """
    chosen = lane.question.choice
    order = lane.action.order
    target = lane.action.target
    if chosen is not None and chosen.begins is not None:
        order = chosen.begins
        target = fight.combatant(chosen.target)
    return order, "" if target is None or target is lane.combatant else target.name


def _under_way(fight: Fight, lane: Lane) -> str:
    """Describe what a lane is doing or has chosen to do."""
    order, target = _intention(fight, lane)
    return "acts" if order is None else _in_words(order, target)


def _in_words(order: CompiledOrder, target: str) -> str:
    """Describe an order for the page, as in "longbow → ogre". `target` is a name, or empty."""
    ability = order.ability
    uses_gear = ability.gear >= 0
    if uses_gear and ability.name and ability.action in _GEAR_ACTIONS:
        what = _routine_weapons(order) or spoken(ability.name)  # "longbow", with no "attack"
    elif uses_gear and ability.name:
        what = f"{spoken(ability.action)} {spoken(ability.name)}"  # "draw dagger"
    elif ability.action == "other" and ability.name:
        what = ability.name  # the game master made the action up, and named it
    else:
        what = spoken(ability.action)
    way = " away from " if order.heading is Heading.AWAY else " → "
    return f"{what}{way}{target}" if target else what


def _action_behind_roll(fight: Fight, lane: Lane) -> str:
    """Describe the action that a roll is for, so that the page can say why it asks for dice."""
    landing = [other for other in fight.tick.wave if other.action.phase.lands]
    for other in landing:
        if other.combatant is lane.combatant:  # the roller's own action lands, as for an attack
            return _under_way(fight, other) if other.is_busy() else ""
    if not landing:  # the roll is for what the roller is doing, such as a phase's length
        return _under_way(fight, lane) if lane.is_busy() else ""
    # Others' actions land on the roller, as for a saving throw.
    return ", ".join(
        f"{possessive(other.combatant.name)} {_under_way(fight, other)}"
        for other in landing[:_MAX_ACTIONS_NAMED]
    )


def _why_asked(lane: Lane) -> str:
    """Describe why a combatant is being asked in the middle of an action."""
    order = lane.action.order
    assert order is not None
    concerns = [words for wake, words in _CONCERNS.items() if wake in lane.question.reasons]
    doing = f"{spoken(lane.action.phase.name or 'busy')}: {_in_words(order, '')}"
    return ", and ".join([f"In mid-action ({doing})", *concerns])


def _suggestion(play: Play) -> dict[str, Any] | None:
    """Return the button that does what the combatant's tactic would, or None if it would pass."""
    choice = None if play.time_only else play.suggestion()  # a tactic needs positions
    if choice is None or choice.goal.passes:
        return None
    target = play.fight.combatant(choice.target)
    me = play.asked().combatant
    name = "" if target is None or target is me else target.name
    # A choice `begins` with what must come before its `goal`, such as a walk or drawing a weapon.
    goal, first = choice.goal, choice.begins
    if first is None or first is goal.draw:  # a wait or a draw is not worth naming
        label = _in_words(goal, name)
    elif first is goal.approach:
        label = f"{_in_words(first, name)}, then {_in_words(goal, '')}"
    else:
        label = _in_words(first, name)
    return {"label": label, "order": {"do": FOLLOW}}


def _options(play: Play, lane: Lane) -> list[dict[str, Any]]:
    """Return the buttons of the order menu. Orders that differ only in target share a button."""
    me = lane.combatant
    orders = play.orders_of(me)
    buttons: dict[Order, dict[str, Any]] = {}
    for order in _menu(play, orders.menu):
        aim = _aim_key(order)
        untargeted = replace(order, target=None, toward=None)
        if play.time_only and order.do == "move":
            # The distance is given later, so one square stands for any move.
            order = Order("move", to=mat.point_away(play.fight, me, FEET))
        if untargeted not in buttons:
            buttons[untargeted] = _new_button(untargeted, aim, orders.ways(order))
        target_name = getattr(order, aim) if aim else None
        _note_if_possible(buttons[untargeted], play, lane, order, target_name)
    shown = []
    for button in buttons.values():
        button["targets"].sort(key=lambda who: gap_between(me, play.combatant(who)))
        is_aimed_gear = button["main"] and button["aim"]  # if it cannot be used, the page says why
        if button["can"] or is_aimed_gear:
            shown.append(button)
    return shown


def _aim_key(order: Order) -> str | None:
    """Return the key under which an order names a combatant, or None if it names nobody."""
    if order.target:
        return "target"
    return "toward" if order.toward else None


def _note_if_possible(
    button: dict[str, Any], play: Play, lane: Lane, order: Order, target_name: str | None
) -> None:
    """Update a button with one of its orders: enable it and add the target, or note why not."""
    if target_name is not None:
        target = play.combatant(target_name)
        is_on_the_field = target.is_up() or target.is_down()
        if not is_on_the_field:
            return
    considered = play.orders_of(lane.combatant).consider(play.fight, lane, order)
    if isinstance(considered, str):  # the reason why it is impossible
        button["why_not"] = button["why_not"] or considered
        return
    button["can"] = True
    if target_name is not None:
        button["targets"].append(target_name)
    # An early order has to wait for its slot in the round.
    button["early"] = isinstance(considered, Choice) and considered.wait > 0


def _menu(play: Play, menu: list[Order]) -> Iterator[Order]:
    """Yield the orders to offer a person: any routines, and then those of the agents' `menu`.

    With positions off, one bare move replaces all the orders that need positions.
    """
    if play.time_only and play.asked().is_free():
        yield Order("move")
    yield from _routine_attacks(play)
    for order in menu:
        if order.do == "wait":  # it has a button of its own
            continue
        needs_positions = order.do in ("move", "charge") or order.step is not None
        if needs_positions and play.time_only:
            continue
        yield order
        if order.hold_until is not None:  # also offer to hold it until the person says
            yield replace(order, hold_until=_NEVER_BY_ITSELF, hold_for=None)


def _routine_attacks(play: Play) -> Iterator[Order]:
    """Yield an attack on each enemy with each routine of the combatant who is asked."""
    me = play.asked().combatant
    orders = play.orders_of(me)
    if not orders.compiler.routines:
        return
    enemies = [other.name for other in play.fight.combatants if other.side != me.side]
    for kind in ("melee", "missile"):
        attacks = [Order("attack", kind, Name(name)) for name in enemies]
        # The weapons do not depend on the target, so the first attack stands for all.
        is_routine = any(_routine_weapons(way) for way in orders.ways(attacks[0]))
        if is_routine:
            yield from attacks


def _routine_weapons(order: CompiledOrder) -> str:
    """Return a routine's weapons, as in "bite, claw, claw". Empty for any other order."""
    # A routine either lists its blows, or is a chain in which each attack `follows` the last.
    attacks = list(order.blows or [order])
    while attacks[-1].follows is not None:
        attacks.append(attacks[-1].follows)
    if len(attacks) == 1:
        return ""
    return ", ".join(spoken(attack.ability.name or "") for attack in attacks)


def _new_button(order: Order, aim: str | None, ways: list[CompiledOrder]) -> dict[str, Any]:
    """Return one button of the order menu, with no targets yet.

    `aim` is the key that a target goes under, and `ways` are the compiled forms of the order.
    """
    uses_gear = order.do in _GEAR_ACTIONS
    is_plain = not any(getattr(order, key) for key in (*AIMS, "step", "hold_until"))
    has_area = bool(ways) and ways[0].ability.area >= 0
    point_key = None  # the key of the order that a click on the field fills in
    if order == Order("move"):
        point_key = "to"
    elif has_area:
        point_key = "target"
    return {
        "label": _label(order, ways),
        "order": order.written(),
        "aim": aim,
        "targets": [],
        "can": False,
        "why_not": "",
        # The main buttons are the everyday ones, which the page shows first.
        "main": is_plain and (uses_gear or order.do in ("move", "abort", "loose")),
        "area": has_area,
        "ranged": bool(ways) and ways[0].ability.missile,
        "point": point_key,
    }


def _label(order: Order, ways: list[CompiledOrder]) -> str:
    """Return the text of an order's button, as in "longbow" or "step in, longsword"."""
    if order.away_from:
        return "move away"
    gear = _gear_words(ways)
    label = gear if gear and order.do in _GEAR_ACTIONS else f"{spoken(order.do)} {gear}".strip()
    if order.step:
        return f"step {'in' if order.step == 'toward' else 'back'}, {label}"
    if order.hold_until == _NEVER_BY_ITSELF:
        return f"{label}, held till I say"
    if order.hold_until:  # the menu's only other hold is until an enemy casts
        return f"{label}, held for a cast"
    return label


def _gear_words(ways: list[CompiledOrder]) -> str:
    """Name the gear in an order's compiled forms: a routine's weapons, or else the first's gear."""
    for way in ways:
        if weapons := _routine_weapons(way):
            return weapons
    return spoken(ways[0].ability.name or "") if ways else ""
