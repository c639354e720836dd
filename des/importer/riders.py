"""This module turns the facts that sentences state about an effect into the keys of a rider."""

from __future__ import annotations

from typing import Any

from des.importer.templates import Facts, Reading

Keys = dict[str, Any]

# `str` or `strength`
SCORE = r"(str|dex|con|int|wis|cha)(?:ength|terity|stit\w+|elligence|dom|risma)?\b"
# These facts become keys of the same name.
_AS_STATED = (
    *("type", "save", "dc", "up_to_size", "affects", "spares", "damage", "half", "push", "kills"),
    *("condition", "lasts", "repeats", "escape", "hold", "after", "every", "times", "cure"),
)
_NO_CURE = "99"  # more saves in a row than any fight has
_OUTCOMES = ("damage", "condition", "push", "kills", "drain")
# How often or how far an ability works, and who is then immune. A hit's rider has no such keys.
_POWER_FACTS = ("uses", "recharge", "within", "cone", "line", "cloud", "once", "until_saved")


def riders_of(reading: Reading) -> list[Keys] | None:
    """Return a rider for each effect of a text, or None if any part of it cannot be played."""
    if not reading.is_whole or any(map(has_limits_of_a_power, reading.effects)):
        return None
    riders = [rider for facts in reading.effects if facts for rider in _by_kind_of_hit(facts)]
    return riders if all(riders) else None


def with_rest_for_the_immune(rider: Keys | str) -> list[Keys | str]:
    """Return a rider and, if it does more than typed damage, one for who is immune to the type.

    Such a victim ignores the whole of the first. That is right only for poison, which carries the
    other effects with it.
    """
    if isinstance(rider, str) or "damage" not in rider or rider.get("type", "poison") == "poison":
        return [rider]
    rest = {key: value for key, value in rider.items() if key not in ("type", "damage", "half")}
    # A drain of as many hit points as were dealt goes with the damage.
    if drain := {what: n for what, n in rest.pop("drain", {}).items() if n != "damage"}:
        rest["drain"] = drain
    is_immune = f"target.immune_to_{rider['type']}"
    if f"not {is_immune}" in rider.get("if", "") or not rest.keys() & {*_OUTCOMES, "then"}:
        return [rider]
    if "once" in rest:  # auras with one name would share their one try
        rest["name"] += " (no damage)"
    return [rider, only_if(is_immune, rest)]


def has_limits_of_a_power(facts: Facts) -> bool:
    """Return whether an effect has a limit, such as a recharge, that a hit's rider would lose."""
    return any(key in facts for key in _POWER_FACTS)


def _by_kind_of_hit(facts: Facts) -> list[Keys]:
    """Return an effect's rider, and a second one if a critical hit gives another condition.

    An empty rider in the result means that the effect cannot be played.
    """
    usual = {key: value for key, value in facts.items() if key != "on_critical"}
    rider = rider_of(usual)
    if "on_critical" not in facts:
        return [rider]
    worse = rider_of(usual | {"condition": facts["on_critical"], "lasts": facts["critical_lasts"]})
    if not rider or not worse or "if" in rider:
        return [{}]
    return [rider | {"if": "not critical"}, worse | {"if": "critical"}]


def rider_of(facts: Facts) -> Keys:
    """Return the rider that plays these facts, or no keys if they make no whole effect."""
    if "on_critical" in facts:  # that takes two riders
        return {}
    if "dice" in facts:  # bare dice, which the caller has not taken for damage
        return {}
    facts = _with_condition_settled(facts)
    rider = {key: facts[key] for key in _AS_STATED if key in facts} | _derived_keys(facts)
    if "kinds" in facts:
        rider = _sparing_the_immune(rider, facts["kinds"])
    if "badly" in facts:
        return _with_a_worse_failure(rider, facts)
    if "every" in rider:
        rider.setdefault("cure", rider.get("times", _NO_CURE))  # no saves end it early
    if rider.get("cure") == "1" or "every" not in rider:
        rider.pop("cure", None)  # 1 is the default, and a single dose needs no cure
    if not _is_playable(rider):
        return {}
    return _with_a_dependent_condition(rider, facts["worse"]) if "worse" in facts else rider


def _derived_keys(facts: Facts) -> Keys:
    """Return the keys of a rider that are worked out from its facts, and not just copied."""
    keys: Keys = {}
    if drain := _drain(facts):
        keys["drain"] = drain
    if "fatal" in facts:  # the test waits until the drain has been applied
        score = facts["score"]
        is_spent = f"target.{score}_drained >= target.{score}"
        keys["then"] = [{"next_wave": True, "then": {"if": is_spent, "then": "kill"}}]
    if "save_bonus" in facts:
        keys["save_bonus"] = int(facts["save_bonus"])
    if "charged" in facts:
        keys["if"] = charge_test(facts)
    if "living" in facts:  # `a living creature`
        keys["spares"] = [*facts.get("spares", ()), "undead", "construct"]
    if "bleeds" in facts:
        keys |= {"condition": "bleed", "amount": facts["bleeds"]}
    if "critical" in facts:
        keys["if"] = "critical"
    if "one_save" in facts:  # only the first hit of a routine calls for a save
        keys["if"] = "not has_hit"
    if "through_next_round" in facts:  # the rest of this round is half of one, on average
        keys["lasts"] = "1.5 rounds"
    return keys


def _with_a_dependent_condition(rider: Keys, dependent: str) -> Keys:
    """Return a poison's rider with a second condition, which lasts "while poisoned in this way"."""
    if "repeats" not in rider:
        gives = {"if": "not target.immune_to_poisoned", "gives": _mark(dependent, rider)}
        return rider | {"then": [gives | {"then": _ends_with("poisoned", dependent)}]}
    # A repeated save ends only the rider's own condition at once, so that is the graver of the two.
    both_end_together = [_ends_with("poisoned", dependent), _ends_with(dependent, "poisoned")]
    then = [{"gives": _mark("poisoned", rider)}, *both_end_together]
    return only_if("not target.immune_to_poisoned", rider | {"condition": dependent, "then": then})


def _mark(condition: str, rider: Keys) -> Keys:
    """Return the value of `gives` for a condition that lasts as long as the rider's own."""
    return {"mark": condition} | ({"lasts": rider["lasts"]} if "lasts" in rider else {})


def _ends_with(cause: str, dependent: str) -> Keys:
    """Return an effect that removes the condition `dependent` once `cause` has ended.

    No rule can wait for the end of another's condition, so this checks on each of the victim's
    turns.
    """
    return {
        "after": "target.next_turn_in",
        "if": f"target.{dependent}",
        "then": {"if": f"target.{cause}", "then": "again", "else": {"removes": dependent}},
    }


def _sparing_the_immune(rider: Keys, kinds: list[str]) -> Keys:
    """Return a rider that spares whoever is immune to any of these kinds, such as `mind`.

    A rider has one `type`, so the other kinds become tests under its `if`.
    """
    if "frightened" in kinds:  # which is what an imported immunity to fear is called
        # All fear affects the mind. Fear goes first, as only the `type` earns a bonus to saves.
        kinds = ["fear", "mind", *kinds]
    rider = {"type": kinds[0]} | rider
    for kind in dict.fromkeys(kinds):
        if kind != rider["type"] or "damage" in rider:
            rider = only_if(f"not target.immune_to_{kind.replace('-', '_')}", rider)
    return rider


def only_if(test: str, rider: Keys) -> Keys:
    """Return a rider that needs the formula `test` to hold, as well as any `if` that it has."""
    if rider.get("if") in (None, test):
        return rider | {"if": test}
    # `and` binds more tightly than `or`.
    both = [f"({formula})" if " or " in formula else formula for formula in (rider["if"], test)]
    return rider | {"if": " and ".join(both)}


def _with_a_worse_failure(rider: Keys, facts: Facts) -> Keys:
    """Rewrite a rider as an effect that adds the condition `badly` if the save fails by 5 or more.

    A rider has no key for that. The result is empty if the rider does more than give a condition.
    """
    has_other_keys = rider.keys() - {"type", "save", "dc", "condition", "lasts"}
    if has_other_keys or "save" not in rider or "dc" not in rider:
        return {}
    against = [rider[key] for key in ("type", "condition") if key in rider]
    first = _mark(rider["condition"], rider)
    second = _mark(facts["badly"], rider)
    failures: list[Keys] = [{"gives": first}]
    if "badly_lasts" in facts:  # it is the length of both conditions
        second["lasts"] = facts["badly_lasts"]
        failures = [
            {"if": "total > dc - 5", "gives": first},
            {"if": "total <= dc - 5", "gives": first | {"lasts": facts["badly_lasts"]}},
        ]
    bad_failure: Keys = {"if": "total <= dc - 5", "gives": second}
    if "tied" in facts:
        bad_failure["then"] = _ends_with(rider["condition"], facts["badly"])
    failures.append(bad_failure)
    return {
        "if": " and ".join(f"not target.immune_to_{name}" for name in against),
        "then": {
            "roll": "save",
            "save": rider["save"],
            "against": against,
            "with": {"dc": rider["dc"]},
            "else": failures,
        },
    }


def charge_test(facts: Facts) -> str:
    """Return the formula for having just run as far as the facts say, by default 20 ft."""
    if "run" not in facts:
        return "charged"
    return f"charged or run_up >= {int(facts['run']) // 5}"  # `run_up` is in 5 ft squares


def _with_condition_settled(facts: Facts) -> Facts:
    """Return the facts with the game's names for their conditions, or none if they conflict.

    For example, a `hold` is `grappled`, and one who is unconscious until woken is `asleep`.
    """
    facts = dict(facts)
    if "hold" in facts:
        facts.setdefault("condition", "grappled")
    if facts.get("condition") == "poisoned":
        facts.setdefault("type", "poison")
    elif "worse" in facts:  # it follows a poison that has not been given
        return {}
    if "worse" in facts and ("badly" in facts or {"wakes", "repeats"} <= facts.keys()):
        return {}
    if "wakes" in facts:
        slots = ("condition", "worse", "badly")
        sleeps = [slot for slot in slots if facts.get(slot) in ("unconscious", "asleep")]
        if not sleeps:
            return {}  # damage ends no other condition
        facts |= dict.fromkeys(sleeps, "asleep")
    return facts


def _drain(facts: Facts) -> Keys:
    """Return a rider's `drain` for these facts: scores, levels or maximum hit points."""
    drain = {}
    if "score" in facts:
        drain[facts["score"]] = facts["points"]
    if "more_score" in facts:
        drain[facts["more_score"]] = facts["more_points"]
    if "levels" in facts:
        drain["level"] = facts["levels"]
    if "max_hp" in facts:
        drain["max_hp"] = "damage"
    return drain


def _is_playable(rider: Keys) -> bool:
    """Return whether a rider does something, and its keys make sense together."""
    condition = rider.get("condition")
    if condition == "petrified" and ("repeats" in rider or _is_brief(rider)):
        return False  # the rules count it as a death, which nothing undoes
    if condition is None and rider.keys() & {"lasts", "repeats", "escape"}:
        return False
    if "half" in rider and not {"damage", "save"} <= rider.keys():
        return False
    if "repeats" in rider and "save" not in rider:
        return False
    return any(key in rider for key in _OUTCOMES)


def _is_brief(rider: Keys) -> bool:
    """Return whether a rider's condition lasts only some rounds or minutes."""
    return any(unit in rider.get("lasts", "") for unit in ("round", "minute", "until_turn"))
