"""This module plays a day: its fights in turn, with healing, waiting and rests between them."""

from __future__ import annotations

from typing import NamedTuple

from des.config.compile.day import Stage
from des.config.scenario import Scenario
from des.engine.arrivals import create_fight, start_encounter
from des.engine.between_fights import EACH_FIGHT, BetweenFights, add_tallies
from des.engine.referee import play
from des.engine.rules import marks
from des.engine.state.combatant import Combatant, Status
from des.engine.state.day import DayState, Snapshot
from des.engine.state.fight import Event, Fight, Journal
from des.engine.state.pending import HeldMark

_DRAW = -1  # in place of the index of the side that won

# What is kept of the events between fights, and the field that names whom each is about.
_TOLD_BETWEEN = {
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


def play_day(scenario: Scenario, seed: int, number: int, variant: int | None = None) -> PlayedDay:
    """Play day `number` of the batch with this seed. Given a `variant`, log it as one of that."""
    return _Day(scenario, seed, number, variant).play()


class _Day:
    """A day under way."""

    def __init__(self, scenario: Scenario, seed: int, number: int, variant: int | None) -> None:
        self.stages = scenario.stages
        self.seed, self.number, self.variant = seed, number, variant
        self.totals = create_fight(scenario.plan, seed, number, None, None)
        self.totals.now = 0
        self.snapshots: list[Snapshot] = []  # by traveller
        self.events: list[Event] = []
        # The lines since the last `fight_end`. They open the next fight's part of the log.
        self.journal = self._new_journal()

    def play(self) -> PlayedDay:
        """Play the fights until the party fails to win one, or none is left."""
        results = []
        for earlier, stage in enumerate(self.stages):
            deaths_before = self._deaths(stage)
            fight = self._fight(stage, earlier)
            won = fight.score.winner == stage.party
            self._count_result(fight)
            goes_on = won and (stage is not self.stages[-1] or bool(stage.rests))
            if goes_on:
                goes_on = self._pass_time(stage, fight)
            self._count_tallies(stage, fight)
            results.append(FightResult(won, self._deaths(stage) > deaths_before))
            fight.close()
            if not goes_on:
                break
        self._log_end()
        return PlayedDay(self.totals, results, self.events)

    def _fight(self, stage: Stage, earlier: int) -> Fight:
        """Play one fight, which the party enters as the last one left it."""
        indexes = (traveller.index for traveller in stage.travellers)
        day = DayState(dict(zip(indexes, self.snapshots, strict=False)), stage.savings)
        self._log("encounter", label=stage.name)
        fight = start_encounter(stage.plan, self.seed, self.number, self.journal, day, earlier)
        play(fight)
        if self.journal is not None:
            self.events += self.journal.events
            self.journal = self._new_journal()
        return fight

    def _pass_time(self, stage: Stage, fight: Fight) -> bool:
        """Play the time after a fight that was won, and return whether anyone is left to go on."""
        fight.journal = self._new_journal()
        party = [fight.combatants[traveller.index] for traveller in stage.travellers]
        between = BetweenFights(fight, stage.travellers, stage.evaluator)
        between.regroup()
        full_hp = self._full_hp(stage, fight)
        longest_rest = max((rest.kind for rest in stage.rests), default=EACH_FIGHT)
        between.stabilize_the_dying()
        between.heal(EACH_FIGHT, only_fallen=True)
        seconds_played = between.play_ongoing_effects(
            stage.seconds_after + sum(r.seconds for r in stage.rests)
        )
        between.stabilize_the_dying()
        for rest in stage.rests:
            between.heal(longest_rest, only_fallen=True)
            between.wait(rest.seconds)
            self._log_between(fight)
            self._log_line_between("rest", cause=rest.name)
            if rest.restores_max_hp:
                between.restore_max_hp(_lost(full_hp, party))
            between.finish_rest(rest.kind)
        if stage is not self.stages[-1]:
            between.heal(EACH_FIGHT, only_fallen=False)
            between.wait(stage.seconds_after - seconds_played)
            between.finish_rest(EACH_FIGHT)
        self._log_between(fight)
        self.snapshots = between.take_snapshots(_lost(full_hp, party))
        if any(me.is_up() and me.side == stage.party for me in party):
            return True
        self.totals.score.winner, self.totals.score.reason = _DRAW, "all_down"
        return False

    def _full_hp(self, stage: Stage, fight: Fight) -> list[int]:
        """Return the maximum hit points with which each traveller began the day."""
        if self.snapshots:
            return [snapshot.max_hp + snapshot.max_hp_lost for snapshot in self.snapshots]
        return [fight.combatants[traveller.index].health.rolled for traveller in stage.travellers]

    def _count_result(self, fight: Fight) -> None:
        """Add a fight's length to the day's, and make its result the day's."""
        totals = self.totals
        totals.now += round(fight.now * fight.clock.played_seconds / totals.clock.played_seconds)
        totals.score.reason = fight.score.reason
        winner = fight.score.winner
        is_draw = winner == _DRAW
        totals.score.winner = (
            _DRAW if is_draw else totals.plan.sides.index(fight.plan.sides[winner])
        )

    def _count_tallies(self, stage: Stage, fight: Fight) -> None:
        """Add what everyone did in a fight, and after it, to the day's totals."""
        for place, combatant in zip(stage.places, fight.combatants, strict=True):
            total = self.totals.combatants[place]
            if add_tallies(total, combatant):
                self._copy_marks_and_pools(total, combatant)
        if not fight.score.standing[stage.party]:  # nobody is left to carry those still down
            for traveller in stage.travellers:
                total = self.totals.combatants[stage.places[traveller.index]]
                if total.is_down() and fight.combatants[traveller.index].side == stage.party:
                    total.health.status = Status.DEAD
                    self._log_line_between("dead", target=total.name, cause="left behind")

    def _copy_marks_and_pools(self, total: Combatant, combatant: Combatant) -> None:
        """Give a combatant's record for the day the marks and pools that it has, for measures."""
        if combatant.marks or total.marks:
            known = self.totals.plan.marks
            held = [
                HeldMark(known[old.mark.name], old.amount, old.expires, -1, old.source, old.serial)
                for old in combatant.marks
                if old.mark.name in known
            ]
            marks.hold(total, held)
        if len(combatant.pools) == len(total.sheet.pools):
            total.pools = combatant.pools
        else:  # the fight has pools of its own
            levels = dict(
                zip((p.name for p in combatant.sheet.pools), combatant.pools, strict=True)
            )
            total.pools = [levels.get(pool.name, 0) for pool in total.sheet.pools]

    def _deaths(self, stage: Stage) -> int:
        """Return how many of the party's side have died so far."""
        side = self.totals.plan.sides.index(stage.plan.sides[stage.party])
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

    def _log_between(self, fight: Fight) -> None:
        """Move what a finished fight has logged since into the day's log, as `between` lines."""
        if fight.journal is None:
            return
        for event in fight.journal.events:
            if subject := _TOLD_BETWEEN.get(event["event"]):
                doer = event["actor"] if subject == "target" else None
                self._log_line_between(
                    event["event"], **event | {"actor": doer, "target": event[subject]}
                )
        fight.journal = self._new_journal()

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


def _lost(full_hp: list[int], party: list[Combatant]) -> list[int]:
    """Return how far each traveller's maximum hit points are below what they were."""
    return [full - me.health.max_hp for full, me in zip(full_hp, party, strict=True)]
