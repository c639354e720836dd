"""This module plays tactics for one side against the rest of the scenario, on the same seeds."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from des.config.formulas.scope import plain
from des.config.resolve.changes import in_path
from des.config.scenario import Scenario
from des.documents.document import as_table
from des.documents.problems import input_error, quote
from des.study.axes import Values
from des.study.session import Session, Variant
from des.study.stats import Difference
from des.study.totals import Totals
from des.study.tune.draft import Draft
from des.study.tune.lines import members_of
from des.study.tune.params import as_number, given_ranges, path_of, players, usual_ranges
from des.study.workers.sample import Sample

_DAMAGE_WEIGHT = 0.5  # dealing all of a fight's damage scores this share of a win
_STANDARD_ERRORS = 1.3  # by which a candidate must lead. The final check is stricter


class Seat:
    """A seat is the members of a side who are to follow the tuned tactic.

    They are the members who use their side's agent. If every member has an agent of its own, they
    are the members who share the first member's agent. If `vary` reaches none of those, they are
    the members who share the agent of the first whom it does reach.
    """

    def __init__(
        self, scenario: Scenario, side: str, vary: Mapping[str, Values] | None = None
    ) -> None:
        """Choose the members to tune, and refuse a side that has no tactic to start from."""
        self.scenario, self.side = scenario, side
        # A day's members differ from fight to fight, so no lines are drawn up for them.
        self.params_only = bool(vary) or scenario.is_day
        ranges, reached = given_ranges(scenario, side, vary) if vary else ([], [])
        members = members_of(scenario, side)
        everyone = [member.abilities.group for member in members]
        groups = [group for group in everyone if not group.file.agent]
        self.paths = [f"{in_path(side)}.agent"]  # the PATHs that set their agent
        names = {group.name for group in reached}
        wanted = [group for group in everyone if group.name in names] or everyone
        if all(group.file.agent for group in wanted):  # each has an agent of its own
            groups = [group for group in everyone if group.agent == wanted[0].agent]
            self.paths = [f"{path_of(group, side)}.agent" for group in groups]
        if not any(group.actors for group in groups):
            raise input_error(None, f"{quote(side)} has nobody whose tactic could be tuned")
        agent = groups[0].agent
        if agent not in scenario.built.file.agents:  # which holds only tactics
            cause = f"{quote(agent)} is a Python agent, and only a tactic can be tuned"
            raise input_error(None, cause, f"Start from one, as with --set {self.paths[0]}=default")
        self.members = [member for member in members if member.abilities.group in groups]
        # The names of the side's other members.
        self.others = [str(group.name) for group in everyone if group not in groups]
        self.start = Draft.of(scenario.built.file.agents[agent])  # the tactic that they have now
        self.ranges = ranges or usual_ranges(scenario, side, agent)  # the parameters to search
        if not self.ranges:
            scenario.refuse_a_day("`tune` of a tactic with no `params`")

    def variant(self, label: str, draft: Draft) -> Variant:
        """Return a variant of the scenario in which these members follow the draft."""
        changes = {} if self.params_only else self._following(draft)
        return Variant(label, self.scenario, changes | draft.settings)

    def with_own_values(self, draft: Draft) -> Draft:
        """Return a draft whose `params` are the tuned values, where all these members agree."""
        names = {member.abilities.group.name for member in self.members}
        tuned = players(self.variant("", draft).build())
        members = [member for member in tuned if member.abilities.group.name in names]
        params = dict(draft.params)
        for name in params:
            found = {one.params[plain(name)] for one in members if plain(name) in one.params}
            if len(found) == 1:
                params[name] = as_number(found.pop())
        return replace(draft, params=params)

    def needs_settings(self, draft: Draft) -> bool:
        """Return whether the draft's file alone would give anyone other values than were tuned."""
        alone = players(self.scenario.changed(self._following(self.with_own_values(draft))))
        tuned = players(self.variant("", draft).build())
        return [member.params for member in alone] != [member.params for member in tuned]

    def _following(self, draft: Draft) -> dict[str, object]:
        """Return the changes that add a draft to the scenario, as the agent of these members."""
        agents = as_table(self.scenario.written.find("agents"), "`agents`")
        name = "tuned"
        while agents.key(name) is not None:  # the scenario has an agent of that name already
            name += "-again"
        return {"agents": {**agents, name: draft.written()}} | dict.fromkeys(self.paths, name)


@dataclass
class Trial:
    """How one tactic did."""

    totals: Totals
    wins: list[int]  # 1 or 0, by fight

    @property
    def score(self) -> float:
        """Return the win rate plus a bonus for damage, so a side that never wins can improve."""
        info = self.totals.info
        all_damage = damage_to_enemies = 0
        for (_, side), tally in zip(info.members, self.totals.tallies, strict=True):
            all_damage += tally.damage_taken
            if side != info.side:
                damage_to_enemies += tally.damage_taken
        damage_share = damage_to_enemies / max(1, all_damage)
        win_rate = sum(self.wins) / len(self.wins)
        return win_rate + _DAMAGE_WEIGHT * damage_share

    @property
    def signature(self) -> str:
        """Return a summary of the fights, which is equal for two tactics that played them alike."""
        return str((self.wins, self.totals.tallies, sorted(self.totals.endings)))

    def seems_better_than(self, other: Trial) -> bool:
        """Return whether this tactic outscored another by more than luck, with no fewer wins."""
        disagreements = sum(
            mine != theirs for mine, theirs in zip(self.wins, other.wins, strict=True)
        )
        # The standard error comes from the fights that just one of the two tactics won. Adding 2
        # keeps it above 0 when there are none.
        luck = _STANDARD_ERRORS * math.sqrt(disagreements + 2) / len(self.wins)
        return self.score - other.score > luck and sum(self.wins) >= sum(other.wins)

    def gain_on(self, other: Trial) -> Difference:
        """Return the difference in wins from another tactic, fight by fight."""
        gain = Difference.of_wins()
        gain.add(other.wins, self.wins)
        return gain


def play(
    session: Session, variants: list[Variant], seed: int, fights: int, into: list[Trial]
) -> None:
    """Play `fights` fights of each variant, and append a trial for each variant to `into`.

    The list is filled in as play goes on, so the caller keeps what was played before a Ctrl-C.
    """

    def take(sample: Sample) -> None:
        if sample.start == 0:
            into.append(Trial(Totals(sample, []), []))
        trial = into[-1]
        trial.totals.add(sample)
        trial.wins += [int(winner == trial.totals.info.side) for winner in sample.winners]

    session.play(variants, seed, fights, take)
