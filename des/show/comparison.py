"""This module puts a comparison of two variants into words and tables."""

from __future__ import annotations

import textwrap

from des.show.table import Table, print_table
from des.show.terminal import print_styled, printable
from des.show.wording import first_decimal_place, in_points, percent, spoken
from des.study.compare.results import ComparisonData, Finding, Parting
from des.wording import counted, listed, possessive

ON_A_SCREEN = 8  # differences
_WIDTH = 100
# Each counter's sentence, and the words in it for less and for more.
_FEWER, _LESS, _SOONER = ("fewer", "more"), ("less", "more"), ("sooner", "later")
_SENTENCES = {
    "seconds": ("The fighting lasts {size} {way}", ("less", "longer")),
    "count": ("{who} numbers {size} {way}", _FEWER),
    "falls": ("{who} has {size} {way} who fall", _FEWER),
    "deaths": ("{who} has {size} {way} death{s}", _FEWER),
    "flees": ("{who} has {size} {way} who flee", _FEWER),
    "finished": ("{who} finishes {what} {size} {way} time{s}", _FEWER),
    "attacks": ("{who} makes {size} {way} attack{s} with {what}", _FEWER),
    "damage": ("{who} deals {size} {way} damage{using}", _LESS),
    "healing": ("{who} heals {size} {way} hp{using}", _FEWER),
    "interrupted": ("{whose} {what} is interrupted {size} {way} time{s}", _FEWER),
    "interrupted_by": ("  as {other} interrupts it {size} {way} time{s}", _FEWER),
    "interrupts_given": ("{who} interrupts {size} {way} action{s}", _FEWER),
    "damage_taken": ("{who} takes {size} {way} damage", _LESS),
    "squares": ("{who} moves {size} {way} square{s}", _FEWER),
    "suffered": ("{who} gets the condition {what} {size} {way} time{s}", _FEWER),
    "triggered": ("{whose} {what} goes off {size} {way} time{s}", _FEWER),
    "attack_share": ("{who} aims {size} {way} of its attacks at {other}", _LESS),
    "opens_on": ("{whose} first target is {other} {size} {way} time{s}", _FEWER),
    "starting_hp": ("{who} has {size} {way} hit point{s}", _FEWER),
    "falls_at": ("{who} falls {size} {way}", _SOONER),
    "contact_at": ("{who} is in an enemy's reach {size} {way}", _SOONER),
    "first_lands_at": ("{whose} first attack or spell lands {size} {way}", _SOONER),
    "seconds_to_land": ("{whose} {what} takes {size} {way} to land", ("less", "longer")),
    "hit_rate": ("{whose} {what} hits {size} {way} often", _LESS),
    "damage_a_hit": ("{whose} {what} deals {size} {way} damage a hit", _LESS),
    "hit_rate_against": ("Attacks on {who} hit {size} {way} often", _LESS),
    "save_rate": ("{who} saves {size} {way} often", _LESS),
}
# A day adds up its fights, in each of which a combatant joins once and counts as falling once.
_OF_A_DAY = {
    "count": "{who} joins a fight {size} {way} time{s}",
    "falls": "{who} has {size} {way} fall{s} (repeats in a fight not counted)",
}
_NOTABLE_DRAWS = 0.01  # as a share of either variant's fights
_CHANCES = {"falls": "{who} falls", "deaths": "{who} dies", "flees": "{who} flees"}
_CHANCES |= {"opens_on": "{whose} first target is {other}"}
_SHARES = ("attack_share", "hit_rate", "hit_rate_against", "save_rate")
_TIMES = ("seconds", "falls_at", "contact_at", "first_lands_at", "seconds_to_land")


def headline(result: ComparisonData) -> str:
    """Return a line on what was compared, and one on the change in wins."""
    return f"{result.name} ({played(result)}).\n{wins(result)}"


def played(result: ComparisonData) -> str:
    """Return the rules and the number of fights, and whether they are paired."""
    a, b = result.a, result.b
    if result.paired:
        fights = f"{counted(a.fights, 'pair')} of {result.unit}s, seed {a.seed}"
    else:
        fights = f"{a.fights:,} and {counted(b.fights, result.unit)}, not paired"
    rules = listed(list(dict.fromkeys([a.rules, b.rules])))
    return f"{rules}, {fights}"


def wins(result: ComparisonData) -> str:
    """Return a sentence on how the side's share of wins changes from A to B."""
    gap, a, b = result.wins, result.a.wins, result.b.wins
    if gap is None or a is None or b is None or gap.low is None or gap.high is None:
        return "A and B share no side, so their wins are not compared."
    shares = f"from {percent(a.rate)} in A to {percent(b.rate)} in B"
    luck = ", which may be luck" if gap.covers(0) else ""
    change = in_points(gap.mean, gap.low, gap.high)
    return f"Wins for {result.side} go {shares}: {change}{luck}.{_draws(result)}"


def _draws(result: ComparisonData) -> str:
    """Return a sentence to follow that on the wins, if either variant has many draws."""
    a, b = result.a.draws, result.b.draws
    if a is None or b is None or max(a.rate, b.rate) < _NOTABLE_DRAWS:
        return ""
    return f" Draws are {percent(a.rate)} of A's {result.unit}s and {percent(b.rate)} of B's."


def variants(result: ComparisonData) -> list[str]:
    """Return a line for each variant, with any sides and members that it alone has."""
    lines = []
    for letter, variant in (("A", result.a), ("B", result.b)):
        alone = f" (only here, and not compared: {listed(variant.only_here)})"
        lines.append(f"{letter}: {variant.label}{alone if variant.only_here else ''}")
    return lines


def sentence(found: Finding, unit: str) -> str:
    """Put a difference in words, as "Brand falls 10 s sooner". `unit` is "fight" or "day"."""
    template, ways = _SENTENCES[found.counter]
    # A count that is not whole is of those who join late or are summoned, in some fights only.
    if unit == "day" or (found.counter == "count" and (found.a % 1 or found.b % 1)):
        template = _OF_A_DAY.get(found.counter, template)
    if found.is_chance:
        template, ways = _CHANCES[found.counter] + " {size} {way} often", _LESS
    what = spoken(found.what)
    size = _number(found, abs(found.diff.mean))
    return template.format(
        who=found.who,
        whose=possessive(found.who),
        what=what,
        using=f" with {what}" if what else "",
        other=found.other,
        size=size + _unit(found, " points"),
        s="" if size == "1" else "s",
        way=ways[found.diff.mean > 0],
    )


def _is_share(found: Finding) -> bool:
    """Return whether a measure is shown as a percentage."""
    return found.is_chance or found.counter in _SHARES


def _unit(found: Finding, of_shares: str) -> str:
    """Return what follows a measure's numbers."""
    return of_shares if _is_share(found) else " s" if found.counter in _TIMES else ""


def _number(found: Finding, value: float, sign: str = "") -> str:
    """Format one of a measure's numbers, with enough decimals for two digits of its difference."""
    scale = 100 if _is_share(found) else 1
    places = max(0, first_decimal_place(abs(scale * found.diff.mean) or 1) + 1)
    if found.diff.low is None and not (scale * found.a % 1 or scale * found.b % 1):
        places = 0  # such as hit points
    return f"{scale * value:{sign}z,.{places}f}"


def table(result: ComparisonData, most: int | None = None) -> Table:
    """Return the differences as a table: the first `most`, or else all, with their measures."""
    rows = []
    for finding in result.differences[:most]:
        for found in (finding, *finding.along_with):
            low, high = found.diff.low, found.diff.high
            interval = "hardly varies"
            if low is not None and high is not None:
                interval = f"{_number(found, low, '+')} to {_number(found, high, '+')}"
            means = [_number(found, mean) + _unit(found, "%") for mean in (found.a, found.b)]
            said = sentence(found, result.unit)
            rows.append([said, *([] if most else [found.measure]), *means, interval])
    words = ["In B", *([] if most else ["Measure"])]
    title = "What goes with it, clearest first"
    return Table([*words, "A", "B", "Interval"], rows, title, labels=len(words))


def summary(result: ComparisonData, most: int | None = None) -> str:
    """Return how many measures differ, and how far to trust them. Only `most` are shown."""
    found, tested = len(result.differences), counted(result.tested, "measure")
    if not found:
        return f"No detectable difference in any of {tested}."
    shown = f" --json and --out have all {found:,}." if most and found > most else ""
    return f"The intervals allow for comparing {tested}.{shown} {result.caution}"


def parting_title(result: ComparisonData, parting: Parting) -> str:
    """Return a sentence on how two fights on the same dice end, and when they part."""
    a, b = (branch.winner or "nobody" for branch in (parting.a, parting.b))
    when = parting.when
    if result.unit == "day":
        when += f" of fight {parting.encounter + 1}"
    return (
        f"On the same dice, {result.unit} {parting.fight} is won by {a} in A and by {b} in B."
        f" They part {when}."
    )


def branches(parting: Parting) -> list[str]:
    """Return a line for each of two fights, on what happens in it as they part."""
    pairs = ("A", parting.a), ("B", parting.b)
    return [f"{letter}, {branch.when}: {branch.text}" for letter, branch in pairs]


def pair_lines(result: ComparisonData) -> list[str]:
    """Return the lines on the two fights that end differently, or on why there are none."""
    if result.parting is not None:
        return [parting_title(result, result.parting), *branches(result.parting)]
    if result.paired and result.side is not None:
        return [f"On the same dice, {result.side} won the same {result.unit}s in A and in B."]
    return []


def print_comparison(result: ComparisonData) -> None:
    """Print a comparison, in about a screenful."""
    print(printable("\n  ".join([headline(result), *variants(result)])), end="\n\n")
    if result.differences:
        print_table(table(result, ON_A_SCREEN))
    print(textwrap.fill(printable(summary(result, ON_A_SCREEN)), _WIDTH))
    if lines := pair_lines(result):
        print()
        print_styled(lines[0], "bold")
        if parting := result.parting:
            for line, branch in zip(lines[1:], (parting.a, parting.b), strict=True):
                print(printable(f"  {line}" + (f"\n     {branch.command}" * bool(branch.command))))
