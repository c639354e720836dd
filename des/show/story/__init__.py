"""This package tells a fight's events as a story. It merges steps, and omits the obvious."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from des.config.scenario import Scenario
from des.engine.plan.terrain import FEET
from des.engine.state.fight import Event
from des.formats.ruleset_file import MarkFile
from des.formats.scenario_file import MISSILE
from des.show.story import ends
from des.show.story.blows import Blows
from des.show.story.lines import Draft, Line
from des.show.story.marks import ends_on_standing, words_for_mark
from des.show.story.scene import LoggedAction, Scene
from des.show.wording import spoken
from des.wording import listed, possessive

__all__ = ["Line", "tell"]

# These are told by what comes of them.
_TOLD_LATER = ("wait", "draw", "stand", "defend", "take_cover")


def tell(scenario: Scenario, events: Sequence[Event]) -> list[Line]:
    """Return the story of one fight, from all its events in order.

    Each event goes to the narrator's method `on_KIND`, which may start a line or add to one.
    A kind of event with no such method is not told.
    """
    narrator = _Narrator(scenario, Scene(scenario, events))
    for event in events:
        narrator.scene.follow(event)
        handler = getattr(narrator, f"on_{event['event']}", None)
        draft = None if handler is None else handler(event)
        if draft is not None:
            draft.seqs.append(event["seq"])
            narrator.line_of[event["seq"]] = draft
    lines = (draft.finish() for draft in narrator.drafts if draft not in narrator.idle_rolls)
    return [line for line in lines if line.text]


class _Walk(NamedTuple):
    """This is a move that has been told."""

    draft: Draft
    course: tuple[str, str, str]  # who moved, its verb, and the words for where to
    feet: int


class _Narrator(Blows):
    """The narrator tells a whole story. It adds moves, actions and conditions to `Blows`."""

    def __init__(self, scenario: Scenario, scene: Scene) -> None:
        """Start with nothing told. The attributes remember what the story has said so far."""
        super().__init__(scene)
        self.plan = scenario.plan
        # For each combatant, the labels of the initiative rolls that its side makes as one.
        self._shares_rolls = {
            roster_entry.name: {key.label for key in roster_entry.sheet.ties if key.shared}
            for roster_entry in scenario.plan.recruits
        }
        self._last_said: dict[tuple[str, str], object] = {}  # by combatant and topic
        self._leaving: set[str] = set()  # whose last walk was away from someone
        self._have_met: set[frozenset[str]] = set()  # the pairs whose contact has been told
        self._walks: dict[int, Draft] = {}  # the line of each move, by action
        self._last_walk: _Walk | None = None  # with turns, the next move may lengthen it
        self._step_name = scenario.built.ruleset.file.words.step
        self._amounts: dict[tuple[str, str], int] = {}  # of those now held, by bearer and mark
        self._ends_to_tell: set[tuple[str, str]] = set()  # each is a bearer and its mark
        self._got_up_at: dict[str, int] = {}  # the tick on which each last got up from being down
        self._round = 0
        self.idle_rolls: set[Draft] = set()  # the initiative of rounds in which nothing was told
        self._rolls: dict[str, Draft] = {}  # this round's line for each initiative roll, by label
        self._rolled: dict[tuple[str, str], int] = {}  # this round's rolls, by label and roller

    def on_join(self, event: Event) -> Draft:
        """Tell of an arrival: in the opening line at the start, and on a line of its own later."""
        if not self.drafts:
            self.line(event, kind="start")
        opening = self.drafts[0]
        if event["tick"] != opening.tick:
            side = event["side"]
            draft = self.shared_line(event, event["actor"], f"joins {side}", f"join {side}")
            draft.raise_kind("start")
            return draft
        is_last_to_join = self.scene.at(event["seq"] + 1)["event"] != "join"
        if is_last_to_join:  # only now are the sides complete
            opening.lead = ends.opening(self.scene.combatants)
        return opening

    def on_wounded(self, event: Event) -> Draft:
        """Tell that a combatant is still hurt from an earlier fight of the day."""
        full = self.scene.combatants[event["actor"]].max_hp
        phrase = f"{event['hp']} of {full} hp"
        return self.shared_line(event, event["actor"], f"has {phrase}", f"have {phrase}")

    def on_slot(self, event: Event) -> None:
        """Note which round it is as a part of the round opens. That gets no line of its own."""
        self._enter_round(event["round"])

    def _enter_round(self, number: int) -> None:
        """Forget the last round's initiative rolls, if this round is a new one."""
        if number != self._round:
            rolls = list(self._rolls.values())
            rounds = self.plan.rounds
            is_rolled_once = rounds.has_turns and not rounds.rerolls_turns
            if rolls and not is_rolled_once and self.drafts[rolls[0].place :] == rolls:
                self.idle_rolls.update(rolls)
            self._round = number
            self._rolls = {}
            self._rolled = {}

    def on_tie(self, event: Event) -> Draft | None:
        """Add an initiative roll to the round's line, as in "Initiative: Ann 14, the orc 9".

        A `tie` event is a roll that says who acts first. If it holds only for a single tick, it is
        not told here, but shown beside the time.
        """
        if not self.plan.ranked_by_round:
            return None
        actor, label = event["actor"], event["rolled_for"]
        if not self.plan.rounds.slots:  # so no `slot` event says when a round begins
            self._enter_round(self.scene.clock.round(event["tick"]))
        if label not in self._rolls:
            self._rolls[label] = self.line(event)
        side_rolls_as_one = label in self._shares_rolls[actor]
        roller = self.scene.combatants[actor].side if side_rolls_as_one else actor
        draft = self._rolls[label]
        if (label, roller) not in self._rolled:  # a side's roll is told once for all its members
            self._rolled[label, roller] = event["roll"]
            draft.lead += ", " if draft.lead else f"{label.capitalize()}: "
            draft.lead += f"{roller} {event['roll']}"
            if side_rolls_as_one and self.plan.rounds.has_turns:
                draft.asides = self._settled_ties(event)
        return draft

    def _settled_ties(self, roll: Event) -> list[str]:
        """Return words such as "tie rerolled: orcs before party" for the sides that rolled alike.

        The log does not hold the roll that settles a tie, so the order of the turns shows it.
        """
        label, combatants = roll["rolled_for"], self.scene.combatants
        sides_by_roll: dict[int, list[str]] = {}
        for (rolled_for, side), number in self._rolled.items():
            if rolled_for == label:
                sides_by_roll.setdefault(number, []).append(side)
        in_turn = [
            combatants[turn["actor"]].side
            for turn in self.scene.turns
            if turn["round"] == self._round and turn["actor"] in combatants
        ]
        keys = next(one.sheet.ties for one in self.plan.recruits if one.name == roll["actor"])
        is_rerolled = any(
            key.label == label and following.shared and following.value is None
            for key, following in pairwise(keys)
        )
        return [
            f"tie{' rerolled' * is_rerolled}: "
            + " before ".join(sorted(sides, key=[*in_turn, *sides].index))
            for sides in sides_by_roll.values()
            if len(sides) > 1 and any(side in in_turn for side in sides)
        ]

    def on_action(self, event: Event) -> Draft | None:
        """Tell that an action begins, unless what comes of it will say enough."""
        action = self.scene.actions[event["action_id"]]
        actor, verb = event["actor"], event["action"]
        if verb in ("move", "charge") or event.get("heading"):  # such as a spring attack
            return self._tell_walk(action)
        if verb == "other" and event["ability"]:  # a game master has named it
            return self.line(event, f"{actor} begins: {event['ability']}")
        if verb != "defend" and not event["beside"]:
            # It has stopped defending, so it is news when it defends again.
            self._last_said.pop((actor, "mark"), None)
        if self._is_declared(action):
            name = self.scene.name_used(event)
            return self.line(event, f"{actor} declares {name}{self.aimed(event)}")
        lands_at_once = action.due == event["tick"]
        if verb in _TOLD_LATER or lands_at_once:
            return None
        return self._tell_preparation(action)

    def _tell_preparation(self, action: LoggedAction) -> Draft | None:
        """Tell the start of an action that takes time to land, as in "Ann begins casting sleep"."""
        event = action.start
        actor, verb = event["actor"], event["action"]
        gear = self.scene.carried(event)
        name = self.scene.name_used(event)
        if gear is None and self.scene.has_turns and verb != "other" and action.is_instant:
            whom = "" if event["target"] in (None, actor) else event["target"]
            does = f"tries to {name} {whom}" if whom else f"takes the {name} action"
            return self.line(event, f"{actor} {does}")
        if gear is None:
            doing = "something else" if verb == "other" else f"to {name}"
            return self.line(event, f"{actor} begins {doing}{self._target_words(event)}")
        if gear.verb != "attack":
            doing = "casting" if gear.kind == "spell" else "using"
            return self.line(event, f"{actor} begins {doing} {name}{self._aim_and_due(action)}")
        if gear.kind in MISSILE and self._record_if_new(actor, "weapon", (verb, name)):
            shot = f"the {name} for a {'shot' if verb == 'attack' else verb}"
            return self.line(event, f"{actor} readies {shot}{self._aim_and_due(action)}")
        return None  # a swing, or one more shot like the last, is told when it lands

    def on_phase(self, event: Event) -> Draft | None:
        """Tell a phase only if it is a penalty, or a wait with no known end."""
        if (draft := self.tell_penalty(event)) is not None:
            return draft
        is_open_ended = event["ticks"] is None
        if not is_open_ended or event["phase"] == "blocked":  # `blocked` is a mover's wait for room
            return None
        action = self.scene.actions[event["action_id"]]
        if self._is_declared(action):
            return None  # "declares" has already said that it waits for its turn
        next_event = next((later for later in action.events if later["seq"] > event["seq"]), None)
        if next_event is not None and next_event["tick"] == event["tick"]:
            return None  # the wait is over as soon as it begins
        gear = self.scene.carried(event)
        if gear is None:
            return self.shared_line(event, event["actor"], "waits", "wait")
        held = "shot" if gear.verb == "attack" else self.scene.name_used(event)
        return self.line(event, f"{event['actor']} holds the {held}, and waits")

    def on_move(self, event: Event) -> Draft | None:
        """Return the line that has told of this step's move, or else tell it as a free step."""
        if event["action_id"] is None:
            return None  # it was pushed or got up on another square, and did not walk
        if event["action_id"] in self._walks:
            return self._walks[event["action_id"]]
        # The step is part of some other action, such as an attack.
        action = self.scene.actions[event["action_id"]]
        earlier = (other for other in action.events if other["seq"] < event["seq"])
        if any(other["event"] == "phase" for other in earlier):  # a free step comes before those
            words = f"{event['actor']} runs after {action.start['target']}, to strike on the run"
            self._walks[event["action_id"]] = draft = self.line(event, words)
            return draft
        step = f"a {self._step_name}"
        return self.shared_line(event, event["actor"], f"takes {step}", f"take {step}")

    def on_note(self, event: Event) -> Draft:
        """Tell a note, though a remark that two moves of a turn share is told only once."""
        walk = self._walks.get(event["action_id"])
        if walk is None or event["source"] != event["actor"] or not self._is_current(walk, event):
            return super().on_note(event)
        if self._record_if_new(event["actor"], "remark", (event["tick"], event["cause"])):
            walk.add(event["actor"], event["cause"])
        return walk

    def on_contact(self, event: Event) -> Draft | None:
        """Tell whom a mover has come next to, as in "Ann closes with the orc".

        Of several `contact` events in a row, the first tells them all. One from a push is not told.
        Nor is any with turns, where the move has just said whom it is toward.
        """
        if self.scene.has_turns:
            return None
        before = self.scene.at(event["seq"] - 1)
        is_pushed = before["event"] == "move" and before["action_id"] is None
        if before["event"] == "contact" or is_pushed:
            return None
        draft = None
        for mover, names in self._take_new_meetings(event).items():
            whom = listed(names)
            if mover in self._leaving:
                draft = self.shared_line(event, mover, f"runs past {whom}", f"run past {whom}")
            else:
                draft = self.shared_line(event, mover, f"closes with {whom}", f"close with {whom}")
        return draft

    def _take_new_meetings(self, first: Event) -> dict[str, list[str]]:
        """Return whom each mover meets, in the unbroken series of `contact` events from `first`.

        Each pair is recorded, so that it is returned only once in a fight.
        """
        met_by_mover: dict[str, list[str]] = {}
        seq = first["seq"]
        while (contact := self.scene.at(seq))["event"] == "contact":
            # The mover is whichever of the two moved last.
            met, mover = sorted((contact["actor"], contact["source"]), key=self.scene.moved_at)
            pair = frozenset((met, mover))
            if self.scene.combatants[mover].has_moved and pair not in self._have_met:
                self._have_met.add(pair)
                met_by_mover.setdefault(mover, []).append(met)
            seq += 1
        return met_by_mover

    def on_abort(self, event: Event) -> Draft | None:
        """Tell that a combatant gives up an attack or a spell, if that loses any time."""
        gear = self.scene.carried(event)
        if gear is None or not event["ticks_lost"]:
            return None
        what = "attack" if gear.verb == "attack" else self.scene.name_used(event)
        phrase = f"gives up the {what} after {self.scene.clock.lost(event)}"
        if self.only_ends_a_phase(event):
            phrase = f"cuts the {spoken(event['phase'])} short"
        draft = self.line_of_subject(event)
        draft.add(event["actor"], phrase)
        self.note_break(event, draft)
        return draft

    def on_switch(self, event: Event) -> Draft | None:
        """Tell that an action turns to a new target, unless it lands at once."""
        if self.scene.at(event["seq"] + 1)["event"] in ("loose", "attack", "cast"):
            return None  # the blow itself names its target
        if self.scene.carried(event) is None:
            return None  # only a weapon, spell or item is aimed
        what = self.scene.name_used(event)
        return self.line(event, f"{event['actor']} aims the {what} at {event['target']} instead")

    def on_wasted(self, event: Event) -> Draft:
        """Tell that an action came to nothing or could not begin, and why."""
        actor, cause = event["actor"], event["cause"]
        if event["action_id"] is None:
            return self.line(event, f"{actor} cannot {spoken(event['action'])}: {cause}", "miss")
        what = self.scene.name_used(event)
        return self.line(event, f"{possessive(actor)} {what} is wasted: {cause}", "miss")

    def on_draw(self, event: Event) -> Draft | None:
        """Tell that a combatant draws a weapon, unless it is a monster's own missile or rock."""
        gear = self.scene.carried(event)
        if self.scene.has_turns and gear and gear.kind == "thrown" and not gear.file.has("type"):
            return None
        return self.line(event, f"{event['actor']} draws the {self.scene.name_used(event)}")

    def on_stable(self, event: Event) -> Draft:
        """Tell that a combatant stops another's bleeding."""
        actor, target = event["actor"], event["target"]
        whose = "" if target == actor else f" {possessive(target)}"
        return self.line(event, f"{actor} stops{whose} bleeding", "boon")

    def on_condition(self, event: Event) -> Draft | None:
        """Tell that a combatant gains a condition, and for how long."""
        actor, giver = event["actor"], event["source"]
        combatants = self.scene.combatants
        mark = combatants.mark(event["condition"])
        self._decide_whether_to_tell_end(event, mark)
        had_it = self._amounts.get((actor, event["condition"])) == event["amount"]
        self._amounts[actor, event["condition"]] = event["amount"]
        if self._goes_without_saying(event, mark):
            return None
        singular, plural, state = words_for_mark(mark, event["condition"], event["amount"])
        if had_it and event["ticks"] is None and singular == "is" and not mark.shows_amount:
            state = f"still {state}"
        elif ends_on_standing(mark) and not mark.told_as and giver not in (None, actor):
            state = f"knocked {state}"
        state += self._amount_and_length(event, mark)
        has_no_known_cause = event["action_id"] is None and not self.has_line_for(event)
        if has_no_known_cause:
            return self.shared_line(event, actor, f"{singular} {state}", f"{plural} {state}")
        kind = "plain"
        if giver is not None:
            kind = "boon" if combatants[actor].side == combatants[giver].side else "hit"
        draft = self.line_of_cause(event)
        draft.add(actor, f"{singular} {state}", f"{plural} {state}", kind)
        return draft

    def _amount_and_length(self, condition: Event, mark: MarkFile) -> str:
        """Return words such as " (3) for 2 rounds", to follow the name of a new condition."""
        words = ""
        if mark.on_target and not mark.told_as:  # its amount has a sign, as in "(+2)"
            words += f" ({condition['amount']:+})"
        elif mark.shows_amount and condition["amount"] != 1:
            words += f" ({condition['amount']})"
        if self._is_for_this_turn(condition):
            words += " for this turn"
        elif condition["ticks"] is not None:
            words += f" for {self.scene.clock.ahead(condition, 'ticks')}"
        return words

    def _is_for_this_turn(self, condition: Event) -> bool:
        """Return whether a new condition is over before anyone else has a turn."""
        ticks = condition["ticks"]
        return self.scene.has_turns and ticks is not None and ticks <= 2 * self.plan.clock.span(1)

    def on_condition_end(self, event: Event) -> Draft | None:
        """Tell that a lasting condition ends, if its bearer is still up."""
        actor, name = event["actor"], event["condition"]
        bearer = self.scene.combatants[actor]
        mark = self.scene.combatants.mark(name)
        is_up = bearer.state == "up" and bearer.hp > 0 and not self.scene.falls_on(actor, event)
        has_another_stack = name in bearer.marks
        amount = self._amounts.get((actor, name), 1)
        if not has_another_stack:
            self._amounts.pop((actor, name), None)
        if (actor, name) not in self._ends_to_tell or not is_up or has_another_stack:
            return None
        self._ends_to_tell.remove((actor, name))
        if ends_on_standing(mark):
            return self.shared_line(event, actor, "stands up", "stand up")
        singular, plural, state = words_for_mark(mark, name, amount)
        if singular == "has":
            return self.shared_line(
                event, actor, f"no longer has {state}", f"no longer have {state}"
            )
        return self.shared_line(
            event, actor, f"{singular} no longer {state}", f"{plural} no longer {state}"
        )

    def on_up(self, event: Event) -> Draft:
        """Tell that a fallen combatant regains consciousness, and remember when."""
        self._got_up_at[event["actor"]] = event["tick"]
        return super().on_up(event)

    def on_fight_end(self, event: Event) -> Draft:
        """Tell the outcome, and how each side stands."""
        draft = self.line(event, ends.outcome(event["winner"], event["reason"]), "end")
        for side in ends.final_states(self.scene.combatants):
            self.line(event, side)
        return draft

    def _is_declared(self, action: LoggedAction) -> bool:
        """Return whether an action is declared as the round begins, to take effect in its turn."""
        rounds = self.plan.rounds
        return rounds.rerolls_turns and self.scene.clock.begins_round(action.start["tick"])

    def _decide_whether_to_tell_end(self, condition: Event, mark: MarkFile) -> None:
        """Record whether the story should also say when this new condition ends."""
        bearer_and_mark = (condition["actor"], condition["condition"])
        ticks = condition["ticks"]
        is_timed = ticks is not None
        if is_timed and self.plan.rounds.has_turns and self.scene.clock.is_one_round(ticks):
            self._ends_to_tell.discard(bearer_and_mark)  # its end goes without saying
        elif is_timed or mark.helpless or mark.forbids or ends_on_standing(mark):
            self._ends_to_tell.add(bearer_and_mark)

    def _goes_without_saying(self, event: Event, mark: MarkFile) -> bool:
        """Return whether a new condition is not worth telling, as on one who is about to fall."""
        actor = event["actor"]
        if self.scene.is_down_or_falling(actor, event) and event["source"] != actor:
            return True  # it is about to fall
        cause = self.scene.cause_of(event)
        is_own_offer = cause is not None and (cause["event"], cause["actor"]) == ("offer", actor)
        if is_own_offer and self._is_for_this_turn(event):
            return True  # the offer's name says what it does
        if event["action_id"] is None:  # whoever regains consciousness is on the ground
            return ends_on_standing(mark) and self._got_up_at.get(actor) == event["tick"]
        # Whoever defends again and again is said to be defending once.
        is_stance = self.scene.carried(event) is None and event["source"] == actor
        return is_stance and not self._record_if_new(actor, "mark", event["condition"])

    def _tell_walk(self, action: LoggedAction) -> Draft | None:
        """Tell a whole move as it begins, as in "Ann moves 20 ft toward the orc, taking 3 s".

        The line is kept, for `on_move` to add the steps to. A move with no steps is not told.
        """
        if not action.steps:
            return None
        start = action.start
        actor, verb, target = start["actor"], spoken(start["action"]), start["target"]
        last_step = action.steps[-1]
        self._leaving.discard(actor)
        if target not in self.scene.combatants:
            direction = f"to [{last_step['x']}, {last_step['y']}]"
        elif self._heads_toward_target(action):
            direction = f"toward {target}"
        else:
            direction = f"away from {target}"
            self._leaving.add(actor)
        feet, course = len(action.steps) * FEET, (actor, verb, direction)
        ticks = last_step["tick"] - start["tick"]
        last = self._last_walk
        if last and last.course == course and not ticks and self._is_last_told(last.draft, start):
            feet += last.feet
            last.draft.reword_first(actor, f"{verb}s {feet} ft {direction}")
            self._last_walk = last._replace(feet=feet)
            self._walks[start["action_id"]] = last.draft
            return last.draft
        words = f"{feet} ft {direction}"
        if ticks:
            words += f", taking {self.scene.clock.span(ticks, start['tick'])}"
        singular, plural = f"{verb}s {words}", f"{verb} {words}"
        if action.is_stopped_short:
            singular, plural = f"starts to {verb} {direction} and gets {feet} ft", ""
        draft = self.shared_line(start, actor, singular, plural)
        self._walks[start["action_id"]] = draft
        if self.scene.has_turns:  # what the move brings on its mover follows it
            self.note_subject(start, draft)
        self._last_walk = _Walk(draft, course, feet) if self.plan.rounds.has_turns else None
        return draft

    def _is_last_told(self, draft: Draft, event: Event) -> bool:
        """Return whether a line is of this event's moment, and nothing has been told since."""
        since = self.drafts[draft.place + 1 :]
        return self._is_current(draft, event) and not any(line.finish().text for line in since)

    def _heads_toward_target(self, move: LoggedAction) -> bool:
        """Return whether a move that is beginning goes toward its target, and not away."""
        if move.start.get("heading"):
            return bool(move.start["heading"] == "toward")
        # Format 1 logs no heading, so guess from the end of the move. A runner may double back.
        mover = self.scene.combatants[move.start["actor"]]
        target = self.scene.combatants[move.start["target"]]
        moved_x = move.steps[-1]["x"] - mover.x
        moved_y = move.steps[-1]["y"] - mover.y
        dot_product = moved_x * (target.x - mover.x) + moved_y * (target.y - mover.y)
        return bool(dot_product > 0)

    def _aim_and_due(self, action: LoggedAction) -> str:
        """Return words such as " at the orc, to land at 4.8 s" for an action that begins."""
        words = self.aimed(action.start)
        due = action.due
        if due is not None and not self.plan.rounds.slots:
            # With turns, a time reads "in round 2" and not "at 4.8 s".
            at = "in" if self.plan.rounds.has_turns else "at"
            words += f", to land {at} {self.scene.clock.time(due)}"
        return words

    def _target_words(self, event: Event) -> str:
        """Return words for an action's target, or nothing if it has none."""
        if event["target"] is None:
            return ""
        combatants = self.scene.combatants
        target = combatants.get(event["target"])
        is_friend = target is not None and target.side == combatants[event["actor"]].side
        if event["action"] == "stabilize" or (is_friend and event["action"] != "other"):
            # What is done for a friend takes no "at": "to stabilize Ann", "to wake Ann".
            return f" {event['target']}"
        return f" at {event['target']}"

    def _record_if_new(self, actor: str, topic: str, what: object) -> bool:
        """Record what is said of a combatant on a topic, and return whether it is new."""
        is_new = self._last_said.get((actor, topic)) != what
        self._last_said[actor, topic] = what
        return is_new
