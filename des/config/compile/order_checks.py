"""Orders whose keys do not go together are refused, so that no key is silently dropped."""

from __future__ import annotations

from functools import partial

from des.documents.cache import Cache
from des.documents.diagnostics import STRICT
from des.documents.document import slug
from des.documents.problems import input_error
from des.engine.plan.rules import Kind
from des.formats.order_file import OrderFile

REACTIONS = ("abort", "loose", "switch")
_AIM_KEYS = ("to", "toward", "away_from", "target")
_EXCLUSIVE_KEYS = (_AIM_KEYS, ("ticks", "for"))  # an order has at most one of each group
_checked = Cache(1024)


def check_order(file: OrderFile, scripted: bool, kind: Kind) -> None:
    """Refuse keys that do not suit the order. A tactic's line is checked once for everyone.

    `scripted` says that the order is from a member's `orders`, and not from a tactic or an agent.
    """
    _checked.by_identity((file, scripted, kind), partial(_check, file, scripted, kind), STRICT)


def _check(file: OrderFile, scripted: bool, kind: Kind) -> None:
    """Refuse an order that has conflicting keys, has an unsuitable key, or lacks a needed one."""
    verb = slug(file.do)
    if scripted and (file.has("when") or verb in REACTIONS):
        fix = "To stop an order early, give it `until` or `ticks`"
        raise input_error(file.place("do"), "reactions belong in a tactic file", fix)
    if verb == "best" and kind is Kind.NOTHING:
        _check_best(file, scripted)
    for exclusive in _EXCLUSIVE_KEYS:
        keys = [key for key in exclusive if file.has(key)]
        if len(keys) > 1:
            raise input_error(
                file.place(keys[1]), f"an order has `{keys[0]}` or `{keys[1]}`, not both"
            )
    is_move = kind is Kind.MOVE
    uses_gear = kind in (Kind.ATTACK, Kind.CAST, Kind.USE)
    # For each group of keys: whether they suit this order, and what they are for.
    for group, suits, purpose in (
        (("to", "away_from", "within", "distance"), is_move, "moves"),
        (("toward", "gait"), is_move or verb == "charge", "moves and charges"),
        (("hold_until", "hold_for"), uses_gear, "attacks, spells and items"),
        (("approach",), not is_move and verb not in REACTIONS, "actions with a target to reach"),
        (("reckless",), kind in (Kind.CAST, Kind.USE), "spells and items"),
        (("repeat",), scripted, "orders, as a tactic's line repeats by itself"),
    ):
        for key in group:
            if not suits and file.has(key):
                raise input_error(file.place(key), f"`{key}` is for {purpose}", "Leave it out")
    if is_move and not any(map(file.has, _AIM_KEYS)):
        raise input_error(file.do, "a move needs `to`, `toward` or `away_from`")
    if scripted and verb == "wait" and not any(map(file.has, ("ticks", "for", "until"))):
        raise input_error(file.do, "a wait needs `ticks`, `for` or `until`")


def _check_best(file: OrderFile, scripted: bool) -> None:
    """Refuse `best` in a member's orders, or with any key that it settles itself."""
    if scripted:
        raise input_error(
            file.place("do"), "`best` is for a tactic", "Leave this order to the agent"
        )
    for key in file.written:
        if slug(key) not in ("do", "with", "if", "when"):
            raise input_error(
                key, f"`best` settles `{key}` itself", "Narrow it with `with` or `if`"
            )
