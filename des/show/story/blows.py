"""The part of a story that tells of blows, spells and triggers, and of what they do."""

from __future__ import annotations

from des.documents.document import slug
from des.engine.state.events import DISMISSED, LEFT_BEHIND
from des.engine.state.fight import Event
from des.log.events import told_values
from des.show.causes import doer_of, subject_of
from des.show.story.lines import Draft
from des.show.story.scene import Scene
from des.show.wording import spoken
from des.wording import possessive

_MISSILES = {
    "shortbow": "arrow",
    "longbow": "arrow",
    "light-crossbow": "bolt",
    "heavy-crossbow": "bolt",
    "sling": "stone",
}


class Blows:
    """Drafts the lines of blows. Each `on_EVENT` tells one kind of event, and gives its line."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.drafts: list[Draft] = []
        self.line_of: dict[int, Draft] = {}  # by `seq`: where more is said of that event
        self._of_victim: dict[str | None, Draft] = {}
        self._choruses: dict[tuple[int, str, str], Draft] = {}
        self._measured: set[int] = set()  # the blows whose damage has been told
        self._dropped: set[int] = set()  # the actions that are over, but for a penalty
        self._penalty_due: dict[int, int] = {}  # by action: when its next phase would begin

    def line(self, event: Event, lead: str = "", kind: str = "plain") -> Draft:
        """Start a new line of the story at this event's time."""
        self.drafts.append(Draft(len(self.drafts), event["tick"], self.scene.time, lead, kind))
        return self.drafts[-1]

    def chorus(self, event: Event, name: str, of_one: str, of_many: str) -> Draft:
        """Add someone to the one line for all who do the same thing at the same time."""
        key = (event["tick"], self.scene.time, of_one)
        if key not in self._choruses:
            self._choruses[key] = self.line(event)
        self._choruses[key].add(name, of_one, of_many)
        return self._choruses[key]

    def on_loose(self, event: Event) -> Draft:
        """Tell that a shot or a spell is in flight, and when it is due."""
        due = self.scene.clock.time(event["tick"] + event["ticks"])
        aim = self.aimed(event) or f" toward [{event['x']}, {event['y']}]"
        return self._landing(event, f"{self._blow(event)} flies{aim}, due at {due}")

    def on_attack(self, event: Event) -> Draft:
        """Tell that an attack hits or misses."""
        blow, target = self._blow(event), event["target"]
        hits = "lands a critical hit on" if event["critical"] else "hits"
        hits, kind = (hits, "hit") if event["hit"] else ("misses", "miss")
        draft = self._landing(event, f"{blow} {hits} {target}", kind)
        if (cause := self.scene.cause_of(event)) is not None and cause["event"] == "trigger":
            draft.heading = spoken(cause["cause"]).capitalize()
        return draft

    def on_cast(self, event: Event) -> Draft:
        """Tell that a spell or an item takes effect, and where."""
        gear, actor, target = self.scene.carried(event), event["actor"], event["target"]
        spell = self.scene.called(event)
        if event["area"] is not None and gear is not None and gear.is_harmful:
            place = f"at [{event['x']}, {event['y']}]" if target is None else f"near {target}"
            if event.get("shape") in ("cone", "line"):
                toward = f"[{event['x']}, {event['y']}]" if target is None else target
                shape = f"a {event['area']} ft {event['shape']}"
                return self._landing(
                    event, f"{possessive(actor)} {spell} fills {shape} toward {toward}"
                )
            return self._landing(event, f"{possessive(actor)} {spell} bursts {place}")
        verb = "casts" if gear is None or gear.kind == "spell" else "uses"
        verb = "drinks" if gear and gear.kind == "potion" and target == actor else verb
        return self._landing(event, f"{actor} {verb} {spell}{self.aimed(event)}")

    def on_backfire(self, event: Event) -> Draft:
        """Tell that a spell backfires or fizzles."""
        fate = "backfires" if event["harmful"] else "fizzles"
        spell = f"{possessive(event['actor'])} {self.scene.called(event)}"
        return self._landing(event, f"{spell} {fate}, on a {event['chance']}% chance", "break")

    def on_trigger(self, event: Event) -> Draft:
        """Start a line headed by a trigger's name. It is left out if no effect is told on it."""
        return self._headed(event, spoken(event["cause"]).capitalize())

    def on_offer(self, event: Event) -> Draft:
        """Tell that a combatant takes an offer."""
        draft = self.line(event)
        draft.add(event["actor"], f"uses {spoken(event['cause'])}{self._toward(event)}")
        return draft

    def on_save(self, event: Event) -> Draft:
        """Tell of a save that succeeds. One that fails is told by what follows."""
        draft = self.under_cause(event)
        if event["saved"]:
            draft.add(event["actor"], "saves", "save", "miss")
        return draft

    def on_note(self, event: Event) -> Draft:
        """Tell the words of a note about a combatant."""
        draft = self.under_cause(event)
        words = event["cause"]
        draft.add(event["actor"], words, f"are {words[3:]}" if words.startswith("is ") else "")
        return draft

    def on_roll(self, event: Event) -> Draft:
        """Tell one of the ruleset's own rolls, with the values that it shows."""
        draft, name = self.under_cause(event), spoken(event["rolled_for"])
        values = told_values(event["values"]).items()
        told = ", ".join(f"{spoken(key)} {value}" for key, value in values if value)
        aside, counts_as = f" ({told})" if told else "", self.scene.counts_as(event)
        if counts_as == "save" and event["success"] is not False:
            draft.add_to_last(event["actor"], aside)
        elif counts_as == "attack":
            draft.asides += [told] if told else []
        elif event["success"] is None and draft.lead and event["actor"] == doer_of(event):
            draft.asides += [f"{name}: {told}"] if told else []
        elif event["success"] is None:
            draft.add(event["actor"], f"rolls for {name}{aside}")
        else:
            fares = "makes" if event["success"] else "fails"
            draft.add(event["actor"], f"{fares} the {name} roll{aside}")
        return draft

    def on_damage(self, event: Event) -> Draft:
        """Tell damage: as what an attack hit for, or else as something that its victim takes."""
        draft, cause = self.under_cause(event), self.scene.cause_of(event)
        victim, amount = event["target"], event["amount"]
        gear = self.scene.carried(event)
        is_usual = not event["type"] or (
            gear is not None and event["type"] in gear.file.damage_type
        )
        harm = str(amount) if is_usual else f"{amount} {spoken(event['type'])} damage"
        if cause is None or not self._is_first_harm(cause, event):
            if event["cause"] and not draft.heading:  # a rider, on the line of its blow
                harm = f"{amount} from {spoken(event['cause'])}"
            draft.add(victim, f"takes {harm}", f"take {harm}", "hit")
        elif cause["event"] == "attack":
            draft.lead += f" for {harm}" if amount else ", but does no harm"
        else:
            spell = f"{possessive(event['actor'])} {self.scene.called(event)}"
            draft.lead = self._timed(event, f"{spell} hits {victim} for {harm}")
            draft.louder("hit")
        return draft

    def on_bleed(self, event: Event) -> Draft | None:
        """Tell of hit points that are lost without damage, by one who is up."""
        if self.scene.combatants[event["actor"]].state != "up" or not event["amount"]:
            return None  # that the fallen bleed goes without saying
        return self._tell_of(event, "loses", "lose", f" {event['amount']} hp", "hit")

    def on_wither(self, event: Event) -> Draft:
        """Tell that a combatant's maximum hit points are drained."""
        return self._tell_of(event, "is", "are", f" drained to {event['remaining']} max hp", "hit")

    def on_heal(self, event: Event) -> Draft:
        """Tell that a combatant regains hit points."""
        return self._tell_of(event, "regains", "regain", f" {event['amount']} hp", "boon")

    def on_delay(self, event: Event) -> Draft:
        """Tell that a combatant is delayed."""
        by = "" if event["ticks"] is None else f" by {self.scene.clock.ahead(event, 'ticks')}"
        return self._tell_of(event, "is", "are", f" delayed{by}", "plain")

    def on_push(self, event: Event) -> Draft:
        """Tell that a combatant is pushed."""
        return self._tell_of(event, "is", "are", f" pushed {event['amount']} ft", "plain")

    def on_fled(self, event: Event) -> Draft:
        """Tell that a combatant flees or, if it was summoned, vanishes."""
        if event["cause"] == DISMISSED:
            return self._tell_of(event, "vanishes", "vanish", "", "plain")
        return self._tell_of(event, "flees", "flee", "", "down")

    def on_check(self, event: Event) -> Draft:
        """Tell of a check to keep casting that succeeds.

        One that fails is told as an interruption.
        """
        draft = self.under_victim(event)
        if event["saved"]:
            gear = self.scene.carried(event)
            goes_on = "keeps casting" if gear and gear.verb == "cast" else "carries on"
            draft.add(event["actor"], f"{goes_on} ({event['total']} against {event['dc']})")
        return draft

    def on_interrupt(self, event: Event) -> Draft | None:
        """Tell what an interruption costs: time, a phase, or the attack or spell itself."""
        gear, what = self.scene.carried(event), self.scene.called(event)
        is_spell = gear is not None and gear.verb != "attack"
        is_out = event["cause"] not in ("damage", "effect")
        if is_out and not is_spell:
            return None  # that the fallen stop swinging goes without saying
        if gear is not None and not is_spell:
            what = "attack"
        short = ""
        if event["ticks_short"] is not None:
            left = self.scene.clock.ahead(event, "ticks_short")
            short = f", {left if event['ticks_short'] else 'a moment'} short"
        phase = spoken(event["phase"])
        if event["restarts"]:
            says = f"flinches in the {phase}, losing {self.scene.clock.lost(event)}"
            says += f" and what the {what} cost" if event["spent"] else ""
        elif self.only_ends_a_phase(event):
            says = f"has the {phase} cut short"
        elif is_out:
            says = f"never finishes the {what}{short}"
        elif event["spent"]:
            says = f"loses the {what}{short}"
        else:
            says = f"has to break off the {what}{short}" + (", but keeps it" if is_spell else "")
        draft = self.under_cause(event) if event["cause"] == "effect" else self.under_victim(event)
        draft.add(event["actor"], says, kind="break")
        self.note_break(event, draft)
        return draft

    def only_ends_a_phase(self, broken: Event) -> bool:
        """Return whether a break only cuts a phase short: one of a penalty, or of an action that
        still lands.
        """
        number = broken["action_id"]
        return number in self._dropped or self.scene.actions[number].lands_anyway(broken)

    def note_break(self, broken: Event, draft: Draft) -> None:
        """Record that an `interrupt` or an `abort` was told on this line,
        as a penalty may follow.
        """
        self.note_victim(broken, draft)
        self._penalty_due[broken["action_id"]] = broken["tick"]
        if not broken.get("restarts"):
            self._dropped.add(broken["action_id"])

    def penalty(self, phase: Event) -> Draft | None:
        """Tell a phase, if it is the price of a break that has been told."""
        number, tick, ticks = phase["action_id"], phase["tick"], phase["ticks"]
        due = self._penalty_due.pop(number, None)
        if due is None or slug(phase["phase"]) not in self.scene.penalties:
            return None
        self._penalty_due[number] = tick + (ticks or 0)
        if tick < due or ticks == 0:  # a phase that is put off is logged again
            return None
        length = "" if ticks is None else f" of {self.scene.clock.ahead(phase, 'ticks')}"
        draft = self.under_victim(phase)
        draft.add(phase["actor"], f"pays a penalty{length} ({spoken(phase['phase'])})")
        return draft

    def on_down(self, event: Event) -> Draft:
        """Tell that a combatant falls."""
        draft = self.under_victim(event)
        draft.add(event["actor"], "falls", "fall", "down")
        return draft

    def on_dead(self, event: Event) -> Draft | None:
        """Tell that a combatant dies, bleeds to death or is left to die."""
        if event["cause"] == LEFT_BEHIND:
            return self.chorus(event, event["actor"], "is left to die", "are left to die")
        draft, cause = self.under_victim(event), self.scene.cause_of(event)
        bleeds = (
            cause is not None and cause["event"] == "bleed" and not draft.tells_of(event["actor"])
        )
        dies = ("bleeds to death", "bleed to death") if bleeds else ("dies", "die")
        draft.add(event["actor"], *dies, kind="down")
        return draft

    def on_up(self, event: Event) -> Draft:
        """Tell that a fallen combatant comes round."""
        draft = self.under_victim(event)
        draft.add(event["actor"], "comes round", "come round", "boon")
        return draft

    def aimed(self, event: Event) -> str:
        """Return words such as " at the orc" or " on Ann",
        or nothing if there is no other target.
        """
        gear, target = self.scene.carried(event), event["target"]
        if target in (None, event["actor"]):
            return ""
        return f" {'at' if gear and gear.is_harmful else 'on'} {target}"

    def under_cause(self, event: Event) -> Draft:
        """Return the line that has just told of the effect's cause, or else a new one that names
        it.
        """
        cause = self.scene.cause_of(event)
        draft = None if cause is None else self.line_of.get(cause["seq"])
        is_told = cause is not None and cause["event"] in ("attack", "trigger", "offer")
        if (
            event["event"] in ("damage", "heal")
            and event["cause"]
            and not (is_told and self._is_fresh(draft, event))
        ):
            draft = self._headed(event, spoken(event["cause"]).capitalize())
        elif cause is None:
            draft = self.under_victim(event)
        else:
            draft = self._going_on_from(cause, draft, event)
        self.note_victim(event, draft)
        return draft

    def has_line_for(self, event: Event) -> bool:
        """Return whether its cause, or anything that has just befallen its subject,
        has been told.
        """
        last = self._of_victim.get(subject_of(event))
        return self.scene.cause_of(event) is not None or self._is_fresh(last, event)

    def under_victim(self, event: Event) -> Draft:
        """Return the last line on which anything has just befallen the event's subject, or a new
        one.
        """
        draft = self._of_victim.get(subject_of(event))
        return draft if draft is not None and self._is_fresh(draft, event) else self.line(event)

    def note_victim(self, event: Event, draft: Draft) -> None:
        """Go on about the event's subject on this line, unless a later one tells of it already."""
        last = self._of_victim.get(subject_of(event))
        if last is None or last.place < draft.place:
            self._of_victim[subject_of(event)] = draft

    def _going_on_from(self, cause: Event, draft: Draft | None, effect: Event) -> Draft:
        """Return the line of an effect's cause or, if that was earlier, a new one that names the
        cause.
        """
        if draft is None or not self._is_fresh(draft, effect):
            draft = self.line_of[cause["seq"]] = self.line(effect)
            if cause["event"] in ("attack", "cast", "backfire"):  # an effect that was put off
                draft.heading = f"{possessive(cause['actor'])} {self.scene.called(cause)}"
        if cause["event"] == "action" and subject_of(effect) != cause["actor"]:
            draft.lead = f"{cause['actor']} uses {self.scene.called(cause)}{self._toward(cause)}"
        return draft

    def _tell_of(self, event: Event, of_one: str, of_many: str, rest: str, kind: str) -> Draft:
        """Say something of an event's subject on the line of its cause, in singular and plural
        form.
        """
        draft = self.under_cause(event)
        draft.add(str(subject_of(event)), of_one + rest, of_many + rest, kind)
        return draft

    def _is_first_harm(self, cause: Event, damage: Event) -> bool:
        """Return whether damage is the first that an attack or a spell has just done to its one
        target.
        """
        if cause["tick"] != damage["tick"] or cause["seq"] in self._measured:
            return False
        if cause["event"] == "attack":
            is_hit = cause["hit"] and cause["target"] == damage["target"]
        else:
            is_next = damage["seq"] == cause["seq"] + 1 and not damage["cause"]
            is_hit = cause["event"] == "cast" and is_next and not cause["area"]
        if is_hit:
            self._measured.add(cause["seq"])
        return bool(is_hit)

    def _is_fresh(self, draft: Draft | None, event: Event) -> bool:
        """Return whether a line is of the same moment as this event."""
        return draft is not None and (draft.tick, draft.time) == (event["tick"], self.scene.time)

    def _headed(self, event: Event, heading: str) -> Draft:
        """Return the current line if it has this heading, or else start one that does."""
        last = self.drafts[-1]
        if last.heading != heading or last.lead or not self._is_fresh(last, event):
            self.line(event).heading = heading
        return self.drafts[-1]

    def _toward(self, event: Event) -> str:
        """Return words such as " for Ann" or " against the orc",
        or nothing if there is no target.
        """
        actor, target, combatants = event["actor"], event["target"], self.scene.combatants
        if target == actor or target not in combatants:
            return ""
        return (
            f" {'for' if combatants[target].side == combatants[actor].side else 'against'} {target}"
        )

    def _blow(self, event: Event) -> str:
        """Return the name of an attack or spell, such as "Ilsa's arrow"."""
        gear, action = self.scene.carried(event), self.scene.action_of(event)
        weapon = _MISSILES.get(gear.kind if gear else "", self.scene.called(event))
        if gear and action and action.start["beside"] and action.start["action"] != "attack":
            weapon += f" {spoken(action.start['action'])}"  # to tell it from the main action's
        return f"{possessive(event['actor'])} {'blow' if weapon == 'unarmed' else weapon}"

    def _landing(self, event: Event, lead: str, kind: str = "plain") -> Draft:
        """Start the line for something that takes effect."""
        return self.line(event, self._timed(event, lead), kind)

    def _timed(self, event: Event, lead: str) -> str:
        """Return the line's opening, with a remark on timing if its actor falls
        in the same wave.
        """
        doer = event["actor"]
        is_felled = self.scene.combatants[doer].state == "up" and self.scene.falls_now(doer, event)
        return f"In the same instant, {lead}" if is_felled else lead
