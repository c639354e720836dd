"""This module turns the facts that sentences state about an effect into the keys of a rider."""

from __future__ import annotations

from des.importer.entry import Keys
from des.importer.templates import Facts, Reading

# `str` or `strength`
SCORE = r"(str|dex|con|int|wis|cha)(?:ength|terity|stit\w+|elligence|dom|risma)?\b"
_AS_STATED = (
    *("type", "save", "dc", "up_to_size", "affects", "spares", "damage", "half", "push", "kills"),
    *("condition", "lasts", "repeats", "escape", "hold", "after", "every", "times", "cure"),
)
_OUTCOMES = ("damage", "condition", "push", "kills", "drain")


def riders_of(reading: Reading) -> list[Keys] | None:
    """Return a rider for each effect of a text, or None if any part of it cannot be played."""
    if not reading.is_whole:
        return None
    riders = [rider for facts in reading.effects if facts for rider in _by_kind_of_hit(facts)]
    return riders if all(riders) else None


def _by_kind_of_hit(facts: Facts) -> list[Keys]:
    """Return an effect's rider, and a second one if a critical hit gives another condition."""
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
    facts = _with_condition_settled(facts)
    rider = {key: facts[key] for key in _AS_STATED if key in facts}
    if drain := _drain(facts):
        rider["drain"] = drain
    if "save_bonus" in facts:
        rider["save_bonus"] = int(facts["save_bonus"])
    if "charged" in facts:
        rider["if"] = charge_test(facts)
    if "living" in facts:
        rider["spares"] = [*rider.get("spares", ()), "undead", "construct"]
    if "bleeds" in facts:
        rider |= {"condition": "bleed", "amount": facts["bleeds"]}
    if "critical" in facts:
        rider["if"] = "critical"
    if "one_save" in facts:
        rider["if"] = "not has_hit"
    if "through_next_round" in facts:
        rider["lasts"] = "1.5 rounds"
    if "kinds" in facts:
        rider = _sparing_the_immune(rider, facts["kinds"])
    if "badly" in facts:
        return _with_a_worse_failure(rider, facts)
    if rider.get("cure") == "1" or "every" not in rider:
        rider.pop("cure", None)
    return rider if _is_playable(rider) else {}


def _sparing_the_immune(rider: Keys, kinds: list[str]) -> Keys:
    """Return a rider that spares whoever is immune to any of these kinds, such as `mind`.

    A rider has one `type`, so the other kinds become tests under its `if`.
    """
    if "frightened" in kinds:  # which is what an imported immunity to fear is called
        # All fear affects the mind. Fear goes first, as only the `type` earns a bonus to saves.
        kinds = ["fear", "mind", *kinds]
    rider = {"type": kinds[0]} | rider
    for kind in dict.fromkeys(kinds):
        if kind != rider["type"]:
            rider = only_if(f"not target.immune_to_{kind.replace('-', '_')}", rider)
    return rider


def only_if(test: str, rider: Keys) -> Keys:
    """Return a rider that needs the formula `test` to hold, as well as any `if` that it has."""
    tests = dict.fromkeys(filter(None, (rider.get("if"), test)))
    if len(tests) == 1:
        return rider | {"if": test}
    return rider | {"if": " and ".join(f"({one})" if " or " in one else one for one in tests)}


def _with_a_worse_failure(rider: Keys, facts: Facts) -> Keys:
    """Return an effect for a rider with a second condition, for one who fails by 5 or more.

    A rider has no key for that. The result is empty if the rider is more than one condition.
    """
    if not {"save", "dc"} <= rider.keys() <= {"type", "save", "dc", "condition", "lasts"}:
        return {}
    against = [rider[key] for key in ("type", "condition") if key in rider]
    first = {"mark": rider["condition"]} | ({"lasts": rider["lasts"]} if "lasts" in rider else {})
    second = first | {"mark": facts["badly"]}
    failures = [{"gives": first}, {"if": "total <= dc - 5", "gives": second}]
    if "badly_lasts" in facts:  # it is the length of both conditions
        longer = {"lasts": facts["badly_lasts"]}
        failures = [
            {"if": "total > dc - 5", "gives": first},
            *({"if": "total <= dc - 5", "gives": mark | longer} for mark in (first, second)),
        ]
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
    return f"charged or run_up >= {int(facts['run']) // 5}"


def _with_condition_settled(facts: Facts) -> Facts:
    """Return the facts with the one condition that they come to, as `hold` comes to `grappled`."""
    facts = dict(facts)
    if "hold" in facts:
        facts.setdefault("condition", "grappled")
    if facts.get("condition") == "poisoned":
        facts.setdefault("type", "poison")
        facts["condition"] = facts.pop("worse", "poisoned")
    if facts.get("condition") == "unconscious" and "wakes" in facts:
        facts["condition"] = "asleep"
    if facts.get("badly") == "unconscious" and "wakes" in facts:
        facts["badly"] = "asleep"
    if "worse" in facts:  # it follows a poison that has not been given
        return {}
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
    """Return whether a rider's condition lasts only some rounds."""
    return any(unit in rider.get("lasts", "") for unit in ("round", "until_turn"))
