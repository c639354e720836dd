"""Putting a member's stat block, orders and agent together as the engine's Kit."""

from __future__ import annotations

from fractions import Fraction

from des.config import limits
from des.config.abilities import Abilities
from des.config.arithmetic import Live, combine, live
from des.config.document import slug
from des.config.order_book import OrderBook
from des.config.order_checks import REACTIONS
from des.config.order_file import OrderFile, TacticFile
from des.config.problems import mistake, note, noting, unknown
from des.config.scenario_file import MELEE, MISSILE, WeaponFile
from des.engine import tables
from des.engine.orders import Mind, Order
from des.engine.tables import Item, Kit, TieKey
from des.tactics.tactic import Reaction, Tactic

_USUAL_CONCERNS = 0b11111  # all but `anything`


def build_kit(orders: OrderBook, mind: Mind) -> Kit:
    abilities = orders.abilities
    member, scope, book = abilities.group.file, abilities.scope, abilities.book
    ac, touch_ac, armor = _armor_classes(abilities)
    soaked = armor if scope.number(book.term("armor_soaks")) else 0
    opening = scope.amount(book.file.opening)
    return Kit(
        hp=member.hp,
        ac=ac - soaked,
        touch_ac=ac - soaked if soaked else touch_ac,
        armor=armor,
        dr=member.dr + soaked,
        touch_dr=member.dr,
        save=member.save,
        items=_items(abilities),
        in_hand=0,
        attacks=[abilities.need(g.verb, g).ability for g in abilities.carried if g.is_harmful],
        run=abilities.need("move").ability,
        stand=Order(ability=abilities.need("stand").ability, reason="it is prone"),
        opening=None if opening == 0 else scope.node(book.file.opening),
        ties=_tie_keys(abilities),
        script=_script(orders),
        wards=_wards(abilities),
        mind=mind,
    )


def build_tactic(orders: OrderBook, name: str, file: TacticFile) -> Mind:
    lines: list[Order] = []
    reactions: list[Reaction] = []
    for at, line in enumerate([*file.lines, *file.reactions]):
        with noting():
            is_reaction = at >= len(file.lines)
            if not is_reaction and (line.has("when") or slug(line.do) in REACTIONS):
                raise mistake(
                    line.place("do"), "this line reacts in mid-action", "Put it under `reactions`"
                )
            ways = orders.ways(line, line_reason(name, file, at), scripted=False)
            if is_reaction:
                reactions += [Reaction(line.when or _USUAL_CONCERNS, way) for way in ways]
            else:
                lines += ways
    if not file.lines and not reactions:
        return Mind(name)
    restless = any(way.restless for way in (*lines, *(reaction.order for reaction in reactions)))
    return Tactic(name, lines, reactions, 1 if restless else 0)


def line_reason(name: str, file: TacticFile, at: int) -> str:
    """What the log gives as the reason for a line, counting on into the reactions."""
    line = file.lines[at] if at < len(file.lines) else file.reactions[at - len(file.lines)]
    return f"{file.places[at] if at < len(file.places) else name}: {in_words(line)}"


def in_words(order: OrderFile) -> str:
    """An order as it would be read aloud."""

    def say(value: object) -> str:
        return f"[{', '.join(map(str, value))}]" if isinstance(value, list) else str(value)

    parts = [
        (slug(key).replace("-", " "), say(value))
        for key, value in order.written.items()
        if value is not None
    ]
    parts.sort(key=lambda part: {"do": 0, "if": 2, "when": 2}.get(part[0], 1))
    return " ".join(value if key == "do" else f"{key} {value}" for key, value in parts)


def _armor_classes(abilities: Abilities) -> tuple[int, int, int]:
    """AC, touch AC, and the armor that a missile has to pierce."""
    member, scope, term = abilities.group.file, abilities.scope, abilities.book.term
    derived, touch = scope.whole(term("armor_class")), scope.whole(term("touch_class"))
    ac = member.ac if member.has("ac") else derived
    if member.has("touch_ac"):
        return ac, member.touch_ac, max(0, ac - member.touch_ac)
    armor = scope.whole(term("armor_to_pierce"))
    return ac, ac if member.has("ac") and not armor else ac - (derived - touch), armor


def _items(abilities: Abilities) -> list[Item]:
    items = []
    for gear in abilities.carried:
        file = gear.file
        is_weapon = isinstance(file, WeaponFile)
        uses = file.ammo if isinstance(file, WeaponFile) else file.uses
        items.append(
            Item(
                name=gear.name,
                uses=tables.UNLIMITED if gear.kind in MELEE else uses,
                stage=abilities.first_stage(gear, abilities.group.file.ready and gear.index == 0),
                keeps_to=abilities.kept_stages(gear),
                reach=abilities.reach(gear) if gear.kind in MELEE else 1,
                missile=gear.kind in MISSILE,
                spell=not is_weapon,
            )
        )
    return items


def _tie_keys(abilities: Abilities) -> list[TieKey]:
    keys, scope = [], abilities.scope
    for key in abilities.book.file.ties.order:
        if bool(key.low) == bool(key.high):
            raise mistake(key.written, "a tie key has either `low` or `high`")
        value: Fraction | Live | None = None
        if slug(key.low) != "lot":
            value = combine("*", Fraction(1 if key.low else -1), scope.amount(key.low or key.high))
        node = None if value is None else live(value).node
        if value is not None and live(value).over != 1:
            raise mistake(key.low or key.high, "a tie key must be a whole number")
        keys.append(
            TieKey(value=node, shared=bool(scope.number(key.by_side)), label=str(key.label))
        )
    return keys


def _script(orders: OrderBook) -> list[list[Order]]:
    written = orders.abilities.group.file.orders
    if len(written) > limits.ORDERS:
        raise mistake(
            written[0].written, f"there are more orders than the limit of {limits.ORDERS:,}"
        )
    script = []
    for number, order in enumerate(written, start=1):
        with noting():
            script.append(orders.ways(order, f"order {number}: {in_words(order)}", scripted=True))
    return script


def _wards(abilities: Abilities) -> list[int]:
    name, cast = abilities.group.file.guards, abilities.book.names.cast
    wards = cast.find(name) if name else []
    if wards is None:
        note(unknown(name, "member", [one for one in cast.names() if "." not in one]))
    return wards or []
