"""Refusing orders whose keys do not go together, so that none is silently dropped."""

from __future__ import annotations

from functools import partial

from des.documents.cache import Cache
from des.documents.diagnostics import STRICT
from des.documents.document import slug
from des.documents.problems import input_error
from des.engine.plan.rules import Kind
from des.formats.order_file import OrderFile

REACTIONS = ("abort", "loose", "switch")
_RIVALS = (("to", "toward", "away_from", "target"), ("ticks", "for"))
_sound = Cache(1024)


def check_order(file: OrderFile, scripted: bool, kind: Kind) -> None:
    """Refuse keys that do not suit the order. A tactic's line is checked once for everyone."""
    _sound.by_identity((file, scripted, kind), partial(_check, file, scripted, kind), STRICT)


def _check(file: OrderFile, scripted: bool, kind: Kind) -> None:
    """Refuse an order with rival keys, a key that does not suit its action, or a needed key
    missing.
    """
    verb = slug(file.do)
    if scripted and (file.has("when") or verb in REACTIONS):
        fix = "To stop an order early, give it `until` or `ticks`"
        raise input_error(file.place("do"), "reactions belong in a tactic file", fix)
    if verb == "best" and kind is Kind.NOTHING:
        _check_best(file, scripted)
    for rivals in _RIVALS:
        if len(keys := [key for key in rivals if file.has(key)]) > 1:
            raise input_error(
                file.place(keys[1]), f"an order has `{keys[0]}` or `{keys[1]}`, not both"
            )
    is_move = kind is Kind.MOVE
    lands = kind in (Kind.ATTACK, Kind.CAST, Kind.USE)
    # For each group of keys: whether they suit this order, and what they are for.
    for group, suits, purpose in (
        (("to", "away_from", "within", "distance"), is_move, "moves"),
        (("toward", "gait"), is_move or verb == "charge", "moves and charges"),
        (("hold_until", "hold_for"), lands, "attacks, spells and items"),
        (("approach",), not is_move and verb not in REACTIONS, "actions with a target to reach"),
        (("reckless",), kind in (Kind.CAST, Kind.USE), "spells and items"),
        (("repeat",), scripted, "orders, as a tactic's line repeats by itself"),
    ):
        for key in () if suits else group:
            if file.has(key):
                raise input_error(file.place(key), f"`{key}` is for {purpose}", "Leave it out")
    if is_move and not any(map(file.has, _RIVALS[0])):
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
