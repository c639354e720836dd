"""This module plays a day: its fights in turn, with healing, waiting and rests between them."""

from __future__ import annotations

from typing import NamedTuple

from des.config.compile.day import DayFight
from des.config.scenario import Scenario
from des.engine.arrivals import create_fight, start_encounter
from des.engine.between_fights import EACH_FIGHT, BetweenFights, add_tallies
from des.engine.plan.orders import NOBODY
from des.engine.referee import play
from des.engine.rules import marks
from des.engine.state.combatant import Combatant, Status
from des.engine.state.day import DayState, Snapshot
from des.engine.state.fight import Event, Fight, Journal
from des.engine.state.pending import HeldMark

_DRAW = -1  # in place of the index of the side that won

# The events that are logged between fights, each with the field that names whom it happens to.
_SUBJECT_FIELDS = {
    **dict.fromkeys(("heal", "damage", "stable"), "target"),
    **dict.fromkeys(
        ("bleed", "wither", "down", "up", "dead", "condition", "condition_end"), "actor"
    ),
}


class FightResult(NamedTuple):
    """How one fight of a day went for the party."""

    won: bool
    any_death: bool  # in the fight, or before the next


class PlayedDay(NamedTuple):
    """A day that has been played."""

    # A fight of everyone in the day that was never played, but has the day's tallies and result.
    totals: Fight
    fights: list[FightResult]  # those that were reached
    events: list[Event]  # empty unless the day was logged
    before_final_rest: Fight | None  # like `totals`, if a rest followed the day's last fight


def play_day(scenario: Scenario, seed: int, number: int, variant: int | None = None) -> PlayedDay:
    """Play day `number` of the batch with this seed. It is logged if a `variant` is given."""
    return _Day(scenario, seed, number, variant).play()


class _Day:
    """A day that is being played."""

    def __init__(self, scenario: Scenario, seed: int, number: int, variant: int | None) -> None:
        self.day_fights = scenario.day_fights
        self.seed, self.number, self.variant = seed, number, variant
        self.totals = create_fight(scenario.plan, seed, number, journal=None, by_hand=None)
        self.totals.now = 0
        self.snapshots: list[Snapshot] = []  # one for each party member, after the first fight
        self.events: list[Event] = []
        # The lines since the last `fight_end`. They open the next fight's part of the log.
        self.journal = self._new_journal()

    def play(self) -> PlayedDay:
        """Play the fights until the party fails to win one, or none is left."""
        results = []
        before_final_rest = None
        for fights_before, day_fight in enumerate(self.day_fights):
            deaths_before = self._party_deaths(day_fight)
            fight = self._play_fight(day_fight, fights_before)
            self._add_result(fight)
            won = fight.score.winner == day_fight.party_side
            is_last = day_fight is self.day_fights[-1]
            can_go_on = won
            if won and not is_last:
                can_go_on = self._play_between_fights(day_fight, fight)
            elif won and day_fight.rests:
                before_final_rest = self._totals_with(day_fight, fight)
                self._play_between_fights(day_fight, fight)
            _add_to_totals(self.totals, day_fight, fight)
            if not fight.score.standing[day_fight.party_side]:
                self._leave_fallen_to_die(day_fight, fight)
            results.append(FightResult(won, self._party_deaths(day_fight) > deaths_before))
            fight.close()
            if not can_go_on:
                break
        self._log_end()
        return PlayedDay(self.totals, results, self.events, before_final_rest)

    def _play_fight(self, day_fight: DayFight, fights_before: int) -> Fight:
        """Play one fight, which the party enters in the state that the previous one left it in."""
        indexes = [member.index for member in day_fight.party_members]
        snapshots = dict(zip(indexes, self.snapshots, strict=False))  # empty in the first fight
        state = DayState(snapshots, day_fight.savings)
        self._log("encounter", label=day_fight.name)
        fight = start_encounter(
            day_fight.plan, self.seed, self.number, self.journal, state, fights_before
        )
        play(fight)
        if self.journal is not None:
            self.events += self.journal.events
            self.journal = self._new_journal()
        return fight

    def _play_between_fights(self, day_fight: DayFight, fight: Fight) -> bool:
        """Play the first aid, rests and healing after a won fight, and update the snapshots.

        Return whether any of the party is still up. If not, the day becomes a draw.
        """
        fight.journal = self._new_journal()
        between = BetweenFights(fight, day_fight.party_members, day_fight.evaluator)
        party = between.party
        between.regroup()
        full_hp = self._max_hp_at_start(party)
        between.stabilize_the_dying()
        between.heal(EACH_FIGHT, only_fallen=True)
        seconds_available = day_fight.seconds_after + sum(rest.seconds for rest in day_fight.rests)
        seconds_played = between.play_ongoing_effects(seconds_available)
        between.stabilize_the_dying()  # poison or bleeding may have felled someone
        longest_rest = max((rest.kind for rest in day_fight.rests), default=EACH_FIGHT)
        for rest in day_fight.rests:
            between.heal(longest_rest, only_fallen=True)
            between.wait(rest.seconds)
            self._log_between(fight, party)
            self._log_line_between("rest", cause=rest.name)
            if rest.restores_max_hp:
                between.restore_max_hp(_max_hp_lost(full_hp, party))
            between.finish_rest(rest.kind)
            self._log_pool_gains(fight)
        if day_fight is not self.day_fights[-1]:
            between.heal(EACH_FIGHT, only_fallen=False)
            between.wait(day_fight.seconds_after - seconds_played)
            between.finish_rest(EACH_FIGHT)
        self._log_between(fight, party)
        self.snapshots = between.take_snapshots(_max_hp_lost(full_hp, party))
        if any(me.is_up() and me.side == day_fight.party_side for me in party):
            return True
        self.totals.score.winner, self.totals.score.reason = _DRAW, "all_down"
        return False

    def _max_hp_at_start(self, party: list[Combatant]) -> list[int]:
        """Return the maximum hit points with which each party member began the day."""
        if self.snapshots:
            return [snapshot.max_hp + snapshot.max_hp_lost for snapshot in self.snapshots]
        return [me.health.rolled for me in party]

    def _add_result(self, fight: Fight) -> None:
        """Add a fight's length to the day's, and make its winner and reason the day's."""
        totals = self.totals
        totals.now += round(fight.now * fight.clock.played_seconds / totals.clock.played_seconds)
        totals.score.reason = fight.score.reason
        winner = fight.score.winner
        if winner != _DRAW:  # the side may have another index among all the day's sides
            winner = totals.plan.sides.index(fight.plan.sides[winner])
        totals.score.winner = winner

    def _totals_with(self, day_fight: DayFight, fight: Fight) -> Fight:
        """Return a copy of the day's totals, with one more fight added as it stands now."""
        copy = create_fight(self.totals.plan, self.seed, self.number, journal=None, by_hand=None)
        for total, so_far in zip(copy.combatants, self.totals.combatants, strict=True):
            _add_combatant(copy, total, so_far)
        _add_to_totals(copy, day_fight, fight)
        return copy

    def _leave_fallen_to_die(self, day_fight: DayFight, fight: Fight) -> None:
        """Count the party's fallen as dead, as nobody is left standing to carry them."""
        for member in day_fight.party_members:
            total = self.totals.combatants[day_fight.indexes_in_day[member.index]]
            if total.is_down() and fight.combatants[member.index].side == day_fight.party_side:
                total.health.status = Status.DEAD
                self._log_line_between("dead", target=total.name, cause="left behind")

    def _party_deaths(self, day_fight: DayFight) -> int:
        """Return how many on the party's side have died so far, not counting summoned creatures."""
        side = self.totals.plan.sides.index(day_fight.plan.sides[day_fight.party_side])
        return sum(
            me.health.status is Status.DEAD and me.side == side and not me.sheet.is_summoned
            for me in self.totals.combatants
        )

    def _new_journal(self) -> Journal | None:
        """Return an empty journal, or None if the day is not logged."""
        return None if self.variant is None else Journal(self.variant, self.number)

    def _log(self, event: str, **fields: object) -> None:
        """Add a line that belongs to the day, and to none of its fights."""
        if self.journal is not None:
            place = {"variant": self.variant, "fight": self.number, "seq": len(self.journal.events)}
            self.journal.events.append(
                {"event": event, **place, "tick": 0, "seconds": 0.0} | fields
            )

    def _log_line_between(self, kind: str, **fields: object) -> None:
        """Add a `between` line, in which whatever is not given is null."""
        names = ("actor", "target", "ability", "condition", "amount", "hp", "cause")
        self._log("between", type=kind, **{name: fields.get(name) for name in names})

    def _log_between(self, fight: Fight, party: list[Combatant]) -> None:
        """Move a finished fight's new events into the day's log, as `between` lines.

        Only what happens to the party is kept, as everyone else has been left behind.
        """
        if fight.journal is None:
            return
        names = {me.name for me in party}
        for event in fight.journal.events:
            subject_field = _SUBJECT_FIELDS.get(event["event"])
            if subject_field is None or event[subject_field] not in names:
                continue
            actor = event["actor"] if subject_field == "target" else None
            fields = event | {"actor": actor, "target": event[subject_field]}
            self._log_line_between(event["event"], **fields)
        fight.journal = self._new_journal()

    def _log_pool_gains(self, fight: Fight) -> None:
        """Log what the triggers of the rest just taken added to pools, such as spell slots."""
        if fight.journal is None:
            return
        latest_trigger = {}  # by member; a `pool` event does not name its cause
        for event in fight.journal.events:
            if event["event"] == "trigger":
                latest_trigger[event["actor"]] = event["cause"]
            elif event["event"] == "pool" and event["amount"] > 0:
                self._log_line_between(
                    "pool",
                    target=event["actor"],
                    ability=event["pool"],
                    amount=event["amount"],
                    cause=latest_trigger.get(event["actor"]),
                )

    def _log_end(self) -> None:
        """Log the result of the day."""
        totals = self.totals
        winner = totals.score.winner
        self._log(
            "day_end",
            tick=totals.clock.shown(totals.now),
            seconds=totals.clock.seconds(totals.now),
            winner=None if winner == _DRAW else totals.plan.sides[winner],
            reason=totals.score.reason,
        )
        if self.journal is not None:
            self.events += self.journal.events


def _add_to_totals(totals: Fight, day_fight: DayFight, fight: Fight) -> None:
    """Add what everyone did in a fight, and after it, to a day's totals."""
    for index, combatant in zip(day_fight.indexes_in_day, fight.combatants, strict=True):
        _add_combatant(totals, totals.combatants[index], combatant)


def _add_combatant(totals: Fight, total: Combatant, combatant: Combatant) -> None:
    """Add a combatant's tallies to its `total` for the day, and copy its state for measures."""
    took_part = add_tallies(total, combatant)
    if not took_part:
        return
    # A fight with its own rules has its own `Mark` objects and pools, so match them by name.
    known = totals.plan.marks
    held = [
        HeldMark(known[old.mark.name], old.amount, old.expires, NOBODY, old.source, old.serial)
        for old in combatant.marks
        if old.mark.name in known
    ]
    marks.hold(total, held)
    if len(combatant.pools) == len(total.sheet.pools):
        total.pools = combatant.pools.copy()
    else:
        names = [pool.name for pool in combatant.sheet.pools]
        levels = dict(zip(names, combatant.pools, strict=True))
        total.pools = [levels.get(pool.name, 0) for pool in total.sheet.pools]


def _max_hp_lost(full_hp: list[int], party: list[Combatant]) -> list[int]:
    """Return how far each party member's maximum hit points are below its `full_hp`."""
    return [full - me.health.max_hp for full, me in zip(full_hp, party, strict=True)]
