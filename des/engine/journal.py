"""Writes down what happens in a fight, one flat dictionary an event. It changes nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from des.engine.clock import NEVER
from des.engine.terrain import FEET

if TYPE_CHECKING:
    from des.engine.breaks import Upset
    from des.engine.fight import Fight
    from des.engine.fighter import Condition, Fighter
    from des.engine.lane import Lane
    from des.engine.orders import Order

Event = dict[str, Any]


def _name(fighter: Fighter | None) -> str | None:
    return None if fighter is None else fighter.name


@final
class Journal:
    def __init__(self, variant: int, fight: int) -> None:
        self.variant = variant
        self.fight = fight
        self.events: list[Event] = []

    def join(self, fighter: Fighter) -> None:
        fight = fighter.lane.fight
        line = self._about("join", fighter)
        line["side"], line["agent"] = fight.plan.sides[fighter.side], fighter.mind.name
        line["hp"] = fighter.hp
        line["x"], line["y"] = fight.terrain.feet(fighter.square)

    def slot(self, fight: Fight) -> None:
        line = self._line("slot", fight)
        line["round"], line["slot"] = fight.round() + 1, fight.rules.slots[fight.slot()]

    def tie(self, fighter: Fighter, label: str, roll: int) -> None:
        line = self._about("tie", fighter)
        line["rolled_for"], line["roll"] = label, roll

    def action(self, lane: Lane, order: Order, reason: str) -> None:
        line = self._of("action", lane)
        line["action"], line["target"] = order.ability.action, _name(lane.target)
        line["reason"], line["beside"] = reason, lane.index & 1 == 1

    def phase(self, lane: Lane) -> None:
        assert lane.order is not None
        line = self._of("phase", lane)
        line["action"] = lane.order.ability.action
        line["phase"] = "blocked" if lane.blocked else lane.phase.name
        line["ticks"] = self._until(lane.fight, lane.due)

    def attack(
        self,
        lane: Lane,
        target: Fighter,
        missile: bool,
        roll: int,
        bonus: int,
        ac: int,
        hit: bool,
        touch: bool,
        critical: bool,
    ) -> None:
        line = self._of("attack", lane)
        line["target"], line["missile"] = target.name, missile
        line["roll"], line["bonus"], line["ac"] = roll, bonus, ac
        line["hit"], line["touch"], line["critical"] = hit, touch, critical

    def cast(self, lane: Lane, target: Fighter | None, centre: int, area: int) -> None:
        line = self._of("cast", lane)
        line["target"] = _name(target)
        line["x"], line["y"] = lane.fight.terrain.feet(centre)
        line["area"] = area * FEET if area >= 0 else None

    def backfire(self, lane: Lane, chance: int, harmful: bool) -> None:
        line = self._of("backfire", lane)
        line["chance"], line["harmful"] = chance, harmful

    def save(self, lane: Lane, victim: Fighter, total: int, dc: int) -> None:
        line = self._of("save", lane)
        line["actor"], line["source"] = victim.name, lane.fighter.name
        line["total"], line["dc"], line["saved"] = total, dc, total >= dc

    def check(self, lane: Lane, total: int, dc: int) -> None:
        line = self._of("check", lane)
        line["phase"] = lane.phase.name
        line["total"], line["dc"], line["saved"] = total, dc, total >= dc

    def damage(self, lane: Lane, victim: Fighter, amount: int) -> None:
        line = self._of("damage", lane)
        line["target"], line["amount"], line["hp"] = victim.name, amount, victim.hp - victim.harm

    def heal(self, lane: Lane, target: Fighter, amount: int) -> None:
        line = self._of("heal", lane)
        line["target"], line["amount"], line["hp"] = target.name, amount, target.hp

    def interrupt(self, lane: Lane, upset: Upset, lost: int, short: int, spent: bool) -> None:
        line = self._of("interrupt", lane)
        line["source"], line["cause"] = _name(upset.source), upset.cause
        line["phase"], line["ticks_lost"] = lane.phase.name, lost
        line["ticks_short"], line["spent"] = short if short >= 0 else None, spent
        line["restarts"] = upset.rule is not None and upset.rule.back_to >= 0

    def abort(self, lane: Lane, lost: int) -> None:
        line = self._of("abort", lane)
        line["phase"], line["ticks_lost"] = lane.phase.name, lost

    def stop(self, lane: Lane) -> None:
        """A phase ended early, and no work was lost."""
        self._of("stop", lane)["phase"] = lane.phase.name

    def choice(self, lane: Lane) -> None:
        """An answer that begins no action."""
        if lane.answer_for is not None:
            self._about("choice", lane.fighter)["reason"] = lane.answer_for.reason

    def switch(self, lane: Lane, old: Fighter | None) -> None:
        line = self._of("switch", lane)
        line["target"], line["old_target"] = _name(lane.target), _name(old)

    def wasted(self, lane: Lane, order: Order, target: Fighter | None, cause: str) -> None:
        """An action that could not land, or an order that could not begin."""
        fight, begun = lane.fight, lane.order is order
        line = self._about("wasted", lane.fighter)
        line["action_id"], line["ability"] = lane.action_id if begun else None, order.ability.name
        line["action"], line["target"] = order.ability.action, _name(target)
        line["cause"], line["reason"] = cause, order.reason
        line["ticks_lost"] = line["tick"] - fight.clock.shown(lane.worked_from) if begun else 0

    def move(self, fighter: Fighter, lane: Lane | None) -> None:
        line = self._about("move", fighter)
        line["action_id"], line["ability"] = None, None
        if lane is not None:
            self._add_action(line, lane)
        line["x"], line["y"] = fighter.lane.fight.terrain.feet(fighter.square)

    def contact(self, fighter: Fighter, enemy: Fighter) -> None:
        self._about("contact", fighter)["source"] = enemy.name

    def draw(self, lane: Lane) -> None:
        self._of("draw", lane)

    def condition(self, fighter: Fighter, condition: Condition, source: Lane | None) -> None:
        line = self._about("condition", fighter)
        line["action_id"], line["ability"], line["source"] = None, None, None
        if source is not None:
            self._add_action(line, source)
            line["source"] = source.fighter.name
        line["condition"], line["amount"] = condition.mark.name, condition.value
        line["ticks"] = self._until(fighter.lane.fight, condition.expires)

    def condition_end(self, fighter: Fighter, condition: Condition) -> None:
        self._about("condition_end", fighter)["condition"] = condition.mark.name

    def down(self, fighter: Fighter) -> None:
        line = self._about("down", fighter)
        line["source"], line["hp"] = _name(fighter.attacker), fighter.hp

    def bleed(self, fighter: Fighter, amount: int) -> None:
        line = self._about("bleed", fighter)
        line["amount"], line["hp"] = amount, fighter.hp - fighter.harm

    def stable(self, lane: Lane, target: Fighter) -> None:
        self._of("stable", lane)["target"] = target.name

    def dead(self, fighter: Fighter) -> None:
        self._about("dead", fighter)["hp"] = fighter.hp

    def up(self, fighter: Fighter) -> None:
        line = self._about("up", fighter)
        line["hp"] = fighter.hp
        line["x"], line["y"] = fighter.lane.fight.terrain.feet(fighter.square)

    def fight_end(self, fight: Fight) -> None:
        line = self._line("fight_end", fight)
        line["winner"] = None if fight.winner < 0 else fight.plan.sides[fight.winner]
        line["reason"] = fight.reason

    def _line(self, event: str, fight: Fight) -> Event:
        line: Event = {
            "event": event,
            "variant": self.variant,
            "fight": self.fight,
            "seq": len(self.events),
            "tick": fight.clock.shown(fight.now),
            "seconds": fight.clock.seconds(fight.now),
        }
        self.events.append(line)
        return line

    def _about(self, event: str, fighter: Fighter) -> Event:
        line = self._line(event, fighter.lane.fight)
        line["actor"] = fighter.name
        return line

    def _of(self, event: str, lane: Lane) -> Event:
        line = self._about(event, lane.fighter)
        self._add_action(line, lane)
        return line

    def _add_action(self, line: Event, lane: Lane) -> None:
        line["action_id"] = lane.action_id
        line["ability"] = None if lane.order is None else lane.order.ability.name

    def _until(self, fight: Fight, tick: int) -> int | None:
        return None if tick == NEVER else fight.clock.shown(tick) - fight.clock.shown(fight.now)
