"""This part of the narrator tells of attacks, spells and triggers, and of their effects."""

from __future__ import annotations

from itertools import takewhile

from des.config.compile.abilities import Carried
from des.documents.document import slug
from des.engine.state.events import DISMISSED, LEFT_BEHIND
from des.engine.state.fight import Event
from des.formats.scenario_file import SpellFile
from des.log.events import parse_roll_values
from des.show.causes import doer_of, subject_of
from des.show.story.lines import Draft
from des.show.story.marks import ends_on_standing, words_for_mark
from des.show.story.scene import Scene
from des.show.wording import spoken
from des.wording import listed, possessive

_MISSILES = {
    "shortbow": "arrow",
    "longbow": "arrow",
    "light-crossbow": "bolt",
    "heavy-crossbow": "bolt",
    "sling": "stone",
}


class Blows:
    """This class drafts the lines about attacks, spells and their effects.

    Each method `on_EVENT` tells one kind of event, and returns the line that it is told on.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.drafts: list[Draft] = []
        self.line_of: dict[int, Draft] = {}  # by `seq`: where more is said of that event
        self._latest_line_about: dict[str | None, Draft] = {}  # by combatant
        self._wound_lines: dict[str, Draft] = {}  # the latest that tells of a wound, by victim
        self._shared_lines: dict[tuple[int, str, str], Draft] = {}  # by tick, time and phrase
        self._damage_told: set[int] = set()  # the `seq` of each hit whose damage is told
        self._raised_max_hp: list[tuple[str, int]] = []  # whose maximum is raised, and by how much
        self._darts: dict[int, list[Event]] = {}  # the damage of each spell that hits, by its `seq`
        self._spells_over: set[int] = set()  # the actions whose end has been told
        self._dropped: set[int] = set()  # the actions that are over, but for a penalty
        self._penalty_due: dict[int, int] = {}  # by action: when its next phase would begin

    def line(self, event: Event, lead: str = "", kind: str = "plain") -> Draft:
        """Start a new line of the story at this event's time."""
        self.drafts.append(Draft(len(self.drafts), event["tick"], self.scene.time, lead, kind))
        return self.drafts[-1]

    def shared_line(self, event: Event, name: str, singular: str, plural: str) -> Draft:
        """Add a combatant to the one line for all who do the same thing at the same time.

        `singular` and `plural` say what they do, as in "waits" and "wait".
        """
        key = (event["tick"], self.scene.time, singular)
        if key not in self._shared_lines or self._shared_lines[key].tells_of(name):
            self._shared_lines[key] = self.line(event)
        self._shared_lines[key].add(name, singular, plural)
        return self._shared_lines[key]

    def on_loose(self, event: Event) -> Draft:
        """Tell that a shot or a spell is in flight, and when it is due."""
        due = self.scene.clock.time(event["tick"] + event["ticks"])
        aim = self.aimed(event) or f" toward [{event['x']}, {event['y']}]"
        return self._landing(event, f"{self._attack_name(event)} flies{aim}, to land at {due}")

    def on_attack(self, event: Event) -> Draft:
        """Tell that an attack hits or misses. If a trigger made it, the line is headed by that."""
        if not event["hit"]:
            verb = "misses"
        elif event["critical"]:
            verb = "lands a critical hit on"
        else:
            verb = "hits"
        lead = f"{self._attack_name(event)} {verb} {event['target']}"
        draft = self._landing(event, lead, "hit" if event["hit"] else "miss")
        if (cause := self.scene.cause_of(event)) is not None and cause["event"] == "trigger":
            draft.heading = self._heading(cause["cause"])
        return draft

    def on_cast(self, event: Event) -> Draft:
        """Tell that a spell or an item takes effect, and where."""
        gear = self.scene.carried(event)
        actor, target = event["actor"], event["target"]
        spell = self.scene.name_used(event)
        if event["area"] is not None and gear is not None and gear.is_harmful:
            return self._landing(event, self._harmful_area_words(event, gear))
        if gear is None or gear.kind == "spell":
            verb = "casts"
        elif gear.kind == "potion" and target == actor:
            verb = "drinks"
        else:
            verb = "uses"
        return self._landing(event, f"{actor} {verb} {spell}{self.aimed(event)}")

    def _harmful_area_words(self, cast: Event, gear: Carried) -> str:
        """Return words such as "Ann's fireball bursts near the orc" for a spell with an area."""
        actor, target = cast["actor"], cast["target"]
        spell = self.scene.name_used(cast)
        casters_spell = f"{possessive(actor)} {spell}"
        point = f"[{cast['x']}, {cast['y']}]"
        if cast.get("shape") in ("cone", "line"):
            toward = point if target is None else target
            return f"{casters_spell} fills a {cast['area']} ft {cast['shape']} toward {toward}"
        if isinstance(gear.file, SpellFile):
            if gear.file.targets:  # it picks out its victims, so nothing bursts
                return f"{actor} {'casts' if gear.kind == 'spell' else 'uses'} {spell}"
            if not gear.file.range:  # it is centred on its caster
                return f"{casters_spell} spreads {cast['area']} ft"
        place = f"at {point}" if target is None else f"near {target}"
        return f"{casters_spell} bursts {place}"

    def on_backfire(self, event: Event) -> Draft:
        """Tell that a spell backfires or fizzles."""
        fate = "backfires" if event["harmful"] else "fizzles"
        spell = f"{possessive(event['actor'])} {self.scene.name_used(event)}"
        return self._landing(event, f"{spell} {fate}, on a {event['chance']}% chance", "break")

    def on_trigger(self, event: Event) -> Draft:
        """Start a line headed by a trigger's name. It is left out if no effect is told on it."""
        return self._headed_line(event, self._heading(event["cause"]))

    def on_offer(self, event: Event) -> Draft:
        """Tell that a combatant takes an offer."""
        draft, toward = self._line_of_coming_save(event), ""
        if draft is None:
            draft = self.line(event)
            draft.rule = event["cause"]
            toward = self._toward(event) if self.scene.concerns_target(event) else ""
        own_words = self.scene.words_for_offers.get(slug(event["cause"]))
        name = self.scene.rule_name(event["cause"])
        draft.add(event["actor"], own_words or f"uses {name}{toward}")
        return draft

    def _line_of_coming_save(self, offer: Event) -> Draft | None:
        """Return the line on which the save that an offer is for will be told, if it has one yet.

        On a line of its own, the offer would seem to come after the save's outcome.
        """
        seq = offer["seq"] + 1
        while self.scene.at(seq)["event"] == "pool":
            seq += 1
        save = self.scene.at(seq)
        if save["event"] != "save" or save["actor"] != offer["actor"]:
            return None
        cause = self.scene.cause_of(save)
        draft = None if cause is None else self.line_of.get(cause["seq"])
        return draft if self._is_current(draft, offer) else None

    def on_pool(self, event: Event) -> Draft | None:
        """Tell of a gain in temporary hit points, which explains a blow that leaves no wound."""
        if event["amount"] <= 0 or slug(event["pool"]) not in self.scene.absorbing_pools:
            return None
        actor, words = event["actor"], f"{event['remaining']} temporary hp"
        draft = self.drafts[-1] if self._is_current(self.drafts[-1], event) else self.line(event)
        draft.add(actor, f"has {words}", f"have {words}", "boon")
        return draft

    def on_save(self, event: Event) -> Draft:
        """Tell of a save. On a timeline, one that fails is told only by what follows."""
        draft = self.line_of_cause(event)
        against = self._threat_words(event, draft)
        if event["saved"]:
            draft.add(event["actor"], f"saves{against}", f"save{against}", "miss")
        elif self.scene.has_turns:
            draft.add(event["actor"], f"fails the save{against}", f"fail the save{against}")
        return draft

    def _threat_words(self, save: Event, draft: Draft) -> str:
        """Return words such as " against poison", unless the save's line says what it is for."""
        threat, combatants = save.get("rolled_for"), self.scene.combatants
        if not threat:
            cause = self.scene.cause_of(save)
            follows_a_blow = cause is not None and cause["event"] == "attack" and bool(draft.lead)
            return " against its effect" if follows_a_blow and save["saved"] else ""
        if not combatants.has_mark(threat):
            name = self.scene.rule_name(threat)
            if self._names_rule(draft, threat):
                return ""
            return f" {'for' if save['source'] == save['actor'] else 'against'} {name}"
        has_it = slug(threat) in map(slug, combatants[save["actor"]].marks)
        is_try_to_end_it = has_it and bool(draft.heading) and not draft.lead
        if not save["saved"] and not is_try_to_end_it:
            return ""  # the condition itself is told next
        mark = combatants.mark(threat)
        verb, _, state = words_for_mark(mark, threat, amount=1)
        if ends_on_standing(mark):
            return f" against being knocked {state}"
        if verb == "is" and not state.startswith("under "):
            return f" against being {state}"
        spell = state.removeprefix("under ")
        return "" if self._names_rule(draft, spell) else f" against {spell}"

    def on_spell_end(self, event: Event) -> Draft | None:
        """Tell that a lasting spell is over, unless that has been told."""
        if event["action_id"] in self._spells_over:
            return None
        self._spells_over.add(event["action_id"])
        return self.line(event, f"{possessive(event['actor'])} {self.scene.name_used(event)} ends")

    def on_note(self, event: Event) -> Draft:
        """Tell the words of a note about a combatant."""
        draft = self.line_of_cause(event)
        words = event["cause"]  # a note's `cause` is its text, such as "is unaffected"
        # Only "is ..." has a known plural. With none, the combatant gets a sentence of its own.
        plural = "are " + words.removeprefix("is ") if words.startswith("is ") else ""
        draft.add(event["actor"], words, plural)
        return draft

    def on_roll(self, event: Event) -> Draft:
        """Tell one of the ruleset's own rolls, with those of its values that are not 0.

        Where the line already tells of the save or the deed, only the values are added to it.
        """
        draft = self.line_of_cause(event)
        name = self.scene.rule_name(event["rolled_for"])
        values = parse_roll_values(event["values"])
        details = ", ".join(f"{spoken(key)} {value}" for key, value in values.items() if value)
        if values.keys() == {"total", "dc"}:
            details = f"{values['total']} against DC {values['dc']}"
        in_brackets = f" ({details})" if details else ""
        counts_as = self.scene.counts_as(event)
        has_failed = event["success"] is False
        cannot_fail = event["success"] is None
        line_tells_rollers_deed = bool(draft.lead) and event["actor"] == doer_of(event)
        if counts_as == "save" and not has_failed:  # "Ann saves (margin 3)."
            draft.add_to_last(event["actor"], in_brackets)
        elif counts_as == "attack":  # "Ann's axe hits the orc (margin 3)."
            if details:
                draft.asides.append(details)
        elif cannot_fail and line_tells_rollers_deed:  # "Ann casts sleep (power: dice 3)."
            if details:
                draft.asides.append(f"{name}: {details}")
        elif cannot_fail:  # "Ann rolls for fear (total 3)."
            draft.add(event["actor"], f"rolls for {name}{in_brackets}")
        else:  # "Ann fails the morale roll (total 3)."
            verb = "makes" if event["success"] else "fails"
            roll = name if name.endswith((" save", " check", " roll")) else f"{name} roll"
            draft.add(event["actor"], f"{verb} the {roll}{in_brackets}")
        return draft

    def on_damage(self, event: Event) -> Draft:
        """Tell damage: as what an attack hit for, or else as something that its victim takes."""
        draft = self._note_wound(event["target"], self.line_of_cause(event))
        cause = self.scene.cause_of(event)
        victim, amount = event["target"], event["amount"]
        damage = self._damage_words(event)
        why = f" ({event['defence']})" if event.get("defence") else ""
        if cause is not None and self._is_first_damage_of_hit(cause, event):
            self._damage_told.add(cause["seq"])
            if cause["event"] == "attack":
                draft.lead += f" for {damage}" if amount else ", but does no damage"
                draft.lead += why
            else:  # a spell with one target: "Ann casts ..." is reworded as a hit
                spell = f"{possessive(event['actor'])} {self.scene.name_used(event)}"
                draft.lead = self._with_timing(event, f"{spell} hits {victim} for {damage}{why}")
                draft.raise_kind("hit")
                self._darts[cause["seq"]] = [event]
            return draft
        if cause is not None and self._is_next_dart(cause, event):
            self._darts[cause["seq"]].append(event)
            amounts = listed([str(dart["amount"]) for dart in self._darts[cause["seq"]]])
            draft.lead = f"{draft.lead.rpartition(f' hits {victim} for ')[0]} hits {victim} for "
            draft.lead += amounts + why
            return draft
        if event["cause"] and not self._names_rule(draft, event["cause"]):  # such as a rider
            damage = f"{amount or 'no damage'} from {self.scene.rule_name(event['cause'])}"
        draft.add(victim, f"takes {damage}{why}", f"take {damage}{why}", "hit")
        return draft

    def _is_next_dart(self, cast: Event, damage: Event) -> bool:
        """Return whether a spell that has just hit its target hits it again in the same way."""
        if cast["seq"] not in self._darts:
            return False
        last = self._darts[cast["seq"]][-1]
        is_alike = all(last[key] == damage[key] for key in ("target", "type", "cause"))
        return is_alike and last["seq"] + 1 == damage["seq"]

    def _damage_words(self, damage: Event) -> str:
        """Return an amount such as "5", or "5 fire damage" if that is not the gear's usual type."""
        if not damage["amount"]:
            return "no damage"
        gear = self.scene.carried(damage)
        usual_types = () if gear is None else gear.file.damage_type
        if not damage["type"] or damage["type"] in usual_types:
            return str(damage["amount"])
        return f"{damage['amount']} {spoken(damage['type'])} damage"

    def on_bleed(self, event: Event) -> Draft | None:
        """Tell of hit points that are lost without damage, unless by merely dying."""
        cause = self.scene.cause_of(event)
        is_by_named_rule = cause is not None and cause["event"] == "trigger"
        is_up = self.scene.combatants[event["actor"]].state == "up"
        if not (is_up or is_by_named_rule) or not event["amount"]:
            return None  # that the fallen bleed goes without saying
        draft = self._add_amount(event, "loses {} hp", "lose {} hp", "hit")
        return self._note_wound(event["actor"], draft)

    def on_wither(self, event: Event) -> Draft:
        """Tell that a combatant's maximum hit points are drained, raised or back to normal."""
        actor, drained = event["actor"], event["amount"]
        if (actor, drained) in self._raised_max_hp:  # a boon such as a rage is over
            self._raised_max_hp.remove((actor, drained))
            return self._add_effect(
                event, "is", "are", f" back to {event['remaining']} max hp", "plain"
            )
        if drained < 0:
            self._raised_max_hp.append((actor, -drained))
            maximum, after = event["remaining"], self.scene.at(event["seq"] + 1)
            if after["event"] == "heal" and after["amount"] == -drained:
                gain = f" {-drained} hp (now {after['hp']} of {maximum})"
                return self._add_effect(event, "gains", "gain", gain, "boon")
            return self._add_effect(event, "has", "have", f" {maximum} max hp now", "boon")
        return self._add_effect(
            event, "is", "are", f" drained to {event['remaining']} max hp", "hit"
        )

    def on_heal(self, event: Event) -> Draft | None:
        """Tell that a combatant regains hit points, unless it regains none."""
        if not event["amount"]:
            return None
        is_up = self.scene.combatants[event["target"]].state == "up"
        has_held_on = (
            is_up and event["hp"] == 1 and self.scene.was_just_hurt(event["target"], event)
        )
        if has_held_on and event["cause"]:  # a rule has kept a blow from felling it
            draft = self.line_of_subject(event)
            draft.add(event["target"], "is left with 1 hp", "are left with 1 hp")
            return draft
        before = self.scene.at(event["seq"] - 1)
        if before["event"] == "wither" and before["amount"] == -event["amount"]:
            return self.line_of.get(before["seq"])  # they came with the new maximum
        return self._add_amount(event, "regains {} hp", "regain {} hp", "boon")

    def on_delay(self, event: Event) -> Draft:
        """Tell that a combatant is delayed."""
        by = "" if event["ticks"] is None else f" by {self.scene.clock.ahead(event, 'ticks')}"
        return self._add_effect(event, "is", "are", f" delayed{by}", "plain")

    def on_push(self, event: Event) -> Draft | None:
        """Tell that a combatant is pushed, though not if it falls in that very turn."""
        if self.scene.has_turns and self.scene.is_down_or_falling(event["target"], event):
            return None
        return self._add_amount(event, "is pushed {} ft", "are pushed {} ft", "plain")

    def on_fled(self, event: Event) -> Draft:
        """Tell that a combatant flees or, if it was summoned, vanishes."""
        if event["cause"] == DISMISSED:
            return self._add_effect(event, "vanishes", "vanish", "", "plain")
        # With turns it has been running for a while, so "flees" alone would be no news.
        return self._add_effect(event, "flees", "flee", " the field" * self.scene.has_turns, "down")

    def on_check(self, event: Event) -> Draft:
        """Tell of a check to keep casting that succeeds.

        One that fails is told as an interruption.
        """
        draft = self.line_of_subject(event)
        if event["saved"]:
            gear = self.scene.carried(event)
            goes_on = "keeps casting" if gear and gear.verb == "cast" else "carries on"
            draft.add(event["actor"], f"{goes_on} ({event['total']} against {event['dc']})")
        return draft

    def on_interrupt(self, event: Event) -> Draft | None:
        """Tell that an action is interrupted, on the line of the blow or the rule that did it."""
        phrase = self._cost_of_interrupt(event)
        if phrase is None:
            return None
        is_by_rule = event["cause"] == "effect"
        draft = self.line_of_cause(event) if is_by_rule else self._line_of_wound(event)
        draft.add(event["actor"], phrase, kind="break")
        self.note_break(event, draft)
        return draft

    def _cost_of_interrupt(self, interrupt: Event) -> str | None:
        """Return a phrase such as "loses the fireball, 0.4 s short", or None to say nothing."""
        gear = self.scene.carried(interrupt)
        is_weapon = gear is not None and gear.verb == "attack"
        is_spell = gear is not None and not is_weapon  # or an item
        actor_is_out = interrupt["cause"] not in ("damage", "effect")  # as when it falls or flees
        if actor_is_out and not is_spell:
            return None  # that the fallen stop swinging goes without saying
        what = "attack" if is_weapon else self.scene.name_used(interrupt)
        if is_weapon and (action := self.scene.action_of(interrupt)) and action.steps:
            is_on_the_move = action.start.get("heading")  # and not after a mere free step
            what = spoken(action.start["action"]) if is_on_the_move else what
        phase = spoken(interrupt["phase"])
        if interrupt["restarts"]:
            time_lost = self.scene.clock.lost(interrupt)
            and_cost = f" and what the {what} cost" if interrupt["spent"] else ""
            return f"is interrupted in the {phase}, losing {time_lost}{and_cost}"
        if self.only_ends_a_phase(interrupt):
            return f"has the {phase} cut short"
        how_near = self._how_near_to_landing(interrupt)
        if actor_is_out:
            return f"never finishes the {what}{how_near}"
        if interrupt["spent"]:
            cause = self.scene.cause_of(interrupt)
            if interrupt["cause"] == "effect" and cause is not None and cause["event"] == "offer":
                return f"loses the {what} to the {self.scene.rule_name(cause['cause'])}"
            return f"loses the {what}{how_near}"
        but_keeps = ", but keeps it" if is_spell else ""
        return f"has to break off the {what}{how_near}{but_keeps}"

    def _how_near_to_landing(self, interrupt: Event) -> str:
        """Return words such as ", 0.4 s short", or nothing if the time left is not known."""
        if interrupt["ticks_short"] is None:
            return ""
        if interrupt["ticks_short"] == 0:
            return "" if self.scene.has_turns else ", a moment short"
        return f", {self.scene.clock.ahead(interrupt, 'ticks_short')} short"

    def only_ends_a_phase(self, broken: Event) -> bool:
        """Return whether an `interrupt` or an `abort` only cuts a phase short.

        That is so if the action still lands, or if an earlier break has ended it already and
        this phase is only the time penalty for that.
        """
        action_id = broken["action_id"]
        return action_id in self._dropped or self.scene.actions[action_id].lands_anyway(broken)

    def note_break(self, broken: Event, draft: Draft) -> None:
        """Remember that an `interrupt` or an `abort` was told on this line.

        A penalty phase may begin on the same tick, and `tell_penalty` then adds it to the line.
        """
        self.note_subject(broken, draft)
        self._penalty_due[broken["action_id"]] = broken["tick"]
        if not broken.get("restarts"):
            self._dropped.add(broken["action_id"])

    def tell_penalty(self, phase: Event) -> Draft | None:
        """Tell a phase if it is a penalty, or else return None.

        A penalty is extra time that a ruleset charges after an action is broken, such as a stagger.
        """
        action_id, tick, ticks = phase["action_id"], phase["tick"], phase["ticks"]
        due = self._penalty_due.pop(action_id, None)
        if due is None:
            return None  # it follows no break that has been told
        if slug(phase["phase"]) not in self.scene.penalties:
            return None
        self._penalty_due[action_id] = tick + (ticks or 0)  # a further penalty may follow
        is_told_already = tick < due  # a phase that is put off is logged again
        if is_told_already or ticks == 0:
            return None
        length = "" if ticks is None else f" of {self.scene.clock.ahead(phase, 'ticks')}"
        draft = self.line_of_subject(phase)
        draft.add(phase["actor"], f"takes a time penalty{length} ({spoken(phase['phase'])})")
        return draft

    def on_down(self, event: Event) -> Draft:
        """Tell that a combatant falls."""
        draft = self._line_of_wound(event)
        draft.add(event["actor"], "falls", "fall", "down")
        self._latest_line_about[event["actor"]] = draft  # so that its death is told there too
        return draft

    def on_dead(self, event: Event) -> Draft | None:
        """Tell that a combatant dies, bleeds to death or is left to die."""
        actor = event["actor"]
        if event["cause"] == LEFT_BEHIND:
            return self.shared_line(event, actor, "is left to die", "are left to die")
        has_just_fallen = self.scene.falls_on(actor, event)
        draft = self.line_of_subject(event) if has_just_fallen else self._line_of_wound(event)
        cause = self.scene.cause_of(event)
        has_bled = cause is not None and cause["event"] == "bleed"
        if has_bled and not draft.tells_of(actor):  # or else the line already says what happened
            draft.add(actor, "bleeds to death", "bleed to death", "down")
        else:
            draft.add(actor, "dies", "die", "down")
        return draft

    def on_up(self, event: Event) -> Draft:
        """Tell that a fallen combatant regains consciousness."""
        draft = self.line_of_subject(event)
        draft.add(event["actor"], "regains consciousness", "regain consciousness", "boon")
        return draft

    def aimed(self, event: Event) -> str:
        """Return words such as " at the orc" or " on Ann", or nothing if no other is targeted."""
        gear = self.scene.carried(event)
        target = event["target"]
        if target in (None, event["actor"]):
            return ""
        return f" {'at' if gear and gear.is_harmful else 'on'} {target}"

    def line_of_cause(self, event: Event) -> Draft:
        """Return the line on which to tell an effect.

        That is the line that has just told of its cause, or else a new line that names the cause.
        """
        cause = self.scene.cause_of(event)
        draft = None if cause is None else self.line_of.get(cause["seq"])
        # Damage or healing that a trigger, a mark or an offer did has that rule's name in `cause`.
        names_a_rule = event["event"] in ("damage", "heal") and event["cause"]
        cause_was_just_told = (
            cause is not None
            and cause["event"] in ("attack", "trigger", "offer")
            and self._is_current(draft, event)
        )
        if names_a_rule and not cause_was_just_told:
            draft = self._headed_line(event, self._heading_of_effect(event, event["cause"]))
        elif cause is None and event["event"] == "save" and event.get("rolled_for"):
            draft = self._headed_line(event, self._heading_of_effect(event, event["rolled_for"]))
        elif cause is None:
            draft = self.line_of_subject(event)
        else:
            draft = self._line_continuing(cause, draft, event)
        self.note_subject(event, draft)
        return draft

    def has_line_for(self, event: Event) -> bool:
        """Return whether the event has a known cause, or a current line tells of its subject."""
        last = self._latest_line_about.get(subject_of(event))
        return self.scene.cause_of(event) is not None or self._is_current(last, event)

    def line_of_subject(self, event: Event) -> Draft:
        """Return the line that has just told of whoever the event affects, or else a new line."""
        draft = self._latest_line_about.get(subject_of(event))
        return draft if draft is not None and self._is_current(draft, event) else self.line(event)

    def _line_of_wound(self, event: Event) -> Draft:
        """Return the line of the last wound before a fall, a death or an interruption.

        Something harmless may have been told of the victim since. Without such a wound, as when a
        spell kills outright, return the latest line that harms the victim, or else is about it.
        """
        actor = event["actor"]
        draft = self._wound_lines.get(actor)
        is_enough = self.scene.combatants[actor].hp <= 0 or event.get("cause") == "damage"
        if draft is not None and is_enough and self._is_current(draft, event):
            return draft
        since = takewhile(lambda line: self._is_current(line, event), reversed(self.drafts))
        harmful = (line for line in since if line.tells_of(actor) and line.kind == "hit")
        return next(harmful, None) or self.line_of_subject(event)

    def _note_wound(self, victim: str, draft: Draft) -> Draft:
        """Record a line as that of the victim's last wound, unless a later one is. Return it."""
        last = self._wound_lines.get(victim)
        if last is None or last.place < draft.place:
            self._wound_lines[victim] = draft
        return draft

    def note_subject(self, event: Event, draft: Draft) -> None:
        """Record this line as the latest about the event's subject, unless a later one is."""
        last = self._latest_line_about.get(subject_of(event))
        if last is None or last.place < draft.place:
            self._latest_line_about[subject_of(event)] = draft

    def _line_continuing(self, cause: Event, draft: Draft | None, effect: Event) -> Draft:
        """Return the line for an effect whose cause is known.

        `draft` is the cause's line, if it has one. It is used if it is of this same moment.
        Otherwise a new line is started, which names the cause, and later effects go there too.
        """
        if draft is None or not self._is_current(draft, effect):
            draft = self.line_of[cause["seq"]] = self.line(effect)
            is_own_deed = effect["event"] == "note" and effect["actor"] == cause["actor"]
            was_put_off = cause["event"] in ("attack", "cast", "backfire")
            if was_put_off and not (is_own_deed and cause["event"] == "attack"):
                # The blows of a routine share their action, so the effect knows its weapon best.
                used = self.scene.name_used(effect if effect.get("ability") else cause)
                draft.heading = f"{possessive(cause['actor'])} {used}"
        if cause["event"] == "action" and subject_of(effect) != cause["actor"]:
            # No attack or cast has said who did this to the other, so the line opens with that.
            what = f"{self.scene.name_used(cause)}{self._toward(cause)}"
            if not (draft.lead and self.scene.has_turns):
                draft.lead = f"{cause['actor']} uses {what}"
        return draft

    def _add_effect(self, event: Event, singular: str, plural: str, rest: str, kind: str) -> Draft:
        """Add a phrase about whoever the event affects to the line of the event's cause.

        The phrase is a verb and then `rest`, as in "regains" or "regain" and then " 5 hp".
        """
        draft = self.line_of_cause(event)
        draft.add(str(subject_of(event)), singular + rest, plural + rest, kind)
        return draft

    def _add_amount(self, event: Event, singular: str, plural: str, kind: str) -> Draft:
        """Add a phrase with the event's amount in place of "{}" to the line of its cause."""
        draft = self.line_of_cause(event)
        draft.add_amount(str(subject_of(event)), singular, plural, event["amount"], kind)
        return draft

    def _is_first_damage_of_hit(self, cause: Event, damage: Event) -> bool:
        """Return whether this is the first damage of an attack or a spell that hit one target.

        Only that damage is told as what the `cause` hit for.
        """
        if cause["tick"] != damage["tick"] or cause["seq"] in self._damage_told:
            return False
        if cause["event"] == "attack":
            return bool(cause["hit"] and cause["target"] == damage["target"])
        # A spell "hits" only if its own damage follows at once, with no save in between.
        follows_at_once: bool = damage["seq"] == cause["seq"] + 1
        is_from_a_rule = bool(damage["cause"])
        is_single_target_spell = cause["event"] == "cast" and not cause["area"]
        return is_single_target_spell and follows_at_once and not is_from_a_rule

    def _is_current(self, draft: Draft | None, event: Event) -> bool:
        """Return whether a line is of the same moment as this event."""
        return draft is not None and (draft.tick, draft.time) == (event["tick"], self.scene.time)

    def _names_rule(self, draft: Draft, rule: str) -> bool:
        """Return whether a line has already said that this rule is behind it."""
        return rule == draft.rule or self.scene.rule_name(rule).lower() in draft.heading.lower()

    def _heading(self, rule: str) -> str:
        """Return a rule's name as it opens a line."""
        return self.scene.rule_name(rule).capitalize()

    def _heading_of_effect(self, effect: Event, rule: str) -> str:
        """Return words such as "Bo's hug", or only the name of a rule that acts on its owner."""
        doer = doer_of(effect)
        if doer == subject_of(effect):
            return self._heading(rule)
        return f"{possessive(doer)} {self.scene.rule_name(rule)}"

    def _headed_line(self, event: Event, heading: str) -> Draft:
        """Return a line that opens with a rule's name, as in "Regeneration: ...".

        The last line is used again if it is of this moment and opens with that name alone.
        """
        last = self.drafts[-1]
        if last.heading == heading and not last.lead and self._is_current(last, event):
            return last
        draft = self.line(event)
        draft.heading = heading
        return draft

    def _toward(self, event: Event) -> str:
        """Return words such as " for Ann" or " against the orc", or nothing with no target."""
        actor, target = event["actor"], event["target"]
        combatants = self.scene.combatants
        if target == actor or target not in combatants:
            return ""
        is_ally = combatants[target].side == combatants[actor].side
        return f" for {target}" if is_ally else f" against {target}"

    def _attack_name(self, event: Event) -> str:
        """Return the name of an attack or spell, such as "Ilsa's arrow"."""
        gear = self.scene.carried(event)
        action = self.scene.action_of(event)
        weapon = self.scene.name_used(event)
        if gear and gear.kind in _MISSILES:
            weapon = _MISSILES[gear.kind]
        if gear and action and action.start["beside"] and action.start["action"] != "attack":
            # It runs beside the main action, which may use the same weapon, so its verb is added.
            weapon += f" {spoken(action.start['action'])}"
        return f"{possessive(event['actor'])} {'unarmed strike' if weapon == 'unarmed' else weapon}"

    def _landing(self, event: Event, lead: str, kind: str = "plain") -> Draft:
        """Start the line for something that takes effect."""
        return self.line(event, self._with_timing(event, lead), kind)

    def _with_timing(self, event: Event, lead: str) -> str:
        """Return `lead`, after "In the same instant" if the actor is felled on this very tick.

        Without those words, it would seem to act after the blow that fells it.
        """
        if self.scene.has_turns:
            return lead  # within a turn, one thing happens after another
        doer = event["actor"]
        is_still_up = self.scene.combatants[doer].state == "up"
        is_felled = is_still_up and self.scene.is_down_or_falling(doer, event)
        return f"In the same instant, {lead}" if is_felled else lead
