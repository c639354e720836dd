"""`des.compare` says what differs between two variants, and what goes with the change in wins."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Unpack

from des.api.analysis import open_logs
from des.api.comparison import Comparison
from des.api.studies import MAX_EVENTS, Options, load_with, open_session
from des.config import shell
from des.config.scenario import Scenario, ScenarioLike, all_changes
from des.documents.document import slug
from des.documents.problems import Where, input_error, quote
from des.files import AnyPath
from des.log.reader import LoggedFight
from des.log.tallies import Key
from des.outputs import LOG, PARQUET_LOG, kind_at
from des.show.story import day, tell
from des.show.story.lines import Line
from des.show.story.time import TimeWords
from des.show.wording import spoken
from des.study import limits
from des.study.axes import Values, as_json, label_of, read_axes
from des.study.compare.differences import Fights, differences, draws_of, wins_of
from des.study.compare.logged import LoggedVariant, read
from des.study.compare.measures import measures_of
from des.study.compare.packed_curves import pack
from des.study.compare.parting import parting, telling_fight
from des.study.compare.results import Branch, Compared, Parting
from des.study.odds import side_called
from des.study.results import Replay
from des.study.seeds import in_range, settle_seed
from des.study.session import Variant
from des.study.stats import Estimate, Rate
from des.study.sweep import refuse_overridden, warn_of_idle_rules
from des.study.workers.batch import chosen_side
from des.wording import counted, listed

DEFAULT_FIGHTS = 1_000
_LOGS = (LOG, PARQUET_LOG)
_USAGE = "Give two logs, or a scenario and --vary PATH=A,B"


def compare(
    first: ScenarioLike,
    second: AnyPath | Mapping[str, Values] | None = None,
    n: int | None = None,
    *,
    vary: Mapping[str, Values] | None = None,
    seed: int | None = None,
    side: str | None = None,
    variants: Sequence[int] | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Compare two logs, two variants of one log, or a scenario at two values of a PATH.

    With `vary`, which may also be given as `second`, it plays `n` fights of each variant, and
    compares their log. Otherwise `variants` may say which variant of each log to take.
    """
    if isinstance(second, Mapping) and vary is None:
        second, vary = None, second
    with tempfile.TemporaryDirectory(prefix="tickfight-") as temporary:
        folder = Path(temporary)
        if vary is None:
            asked = {"n": n, "seed": seed, **options, "progress": None, "on_warning": None}
            _refuse_for_logs([name for name, value in asked.items() if value is not None])
            logged = _open(first, second, variants, folder)
            return _compare(logged, side, folder, played=None)
        if second is not None or variants is not None:
            raise input_error(None, "a scenario is varied, and logs are not", _USAGE)
        options["log"] = log = options.get("log") or folder / "played.jsonl"
        played = _play(first, vary, DEFAULT_FIGHTS if n is None else n, seed, side, options)
        return _compare(_open(log, None, None, folder), side, folder, played)


def _refuse_for_logs(options: list[str]) -> None:
    """Refuse any options for playing fights, which would do nothing to logs."""
    if options:
        cause = (
            f"logs are compared as they are, so {listed(list(map(quote, options)))} cannot apply"
        )
        raise input_error(None, cause, _USAGE)


def refuse_set_and_varied(changes: Iterable[tuple[str, object]], varied: Iterable[str]) -> None:
    """Refuse a change to a PATH that is also varied, since neither variant would have it."""
    paths = set(map(slug, varied))
    for path, _ in changes:
        if slug(path) in paths:
            cause = f"{quote(path)} is both set and varied"
            raise input_error(path, cause, "Give its values to --vary alone")


def _play(
    scenario: ScenarioLike,
    vary: Mapping[str, Values],
    n: int,
    seed: int | None,
    side: str | None,
    options: Options,
) -> list[Scenario]:
    """Play and log `n` fights of each of two variants on the same seeds, and return the two."""
    n = in_range(n, "the number of fights", 1, limits.PAIRED_FIGHTS)
    axes = read_axes(vary)
    for axis in axes:
        if len(axis.values) != 2:
            cause = f"{quote(axis.path)} has {counted(len(axis.values), 'value')}, and needs two"
            raise input_error(axis.path, cause, "For more, use sweep")
    game, ruleset, tick = options.get("game"), options.get("ruleset"), options.get("tick")
    refuse_set_and_varied(all_changes(game, ruleset, tick, options.get("set")), vary)
    base = load_with(scenario, options)
    cells = [{axis.path: axis.values[index] for axis in axes} for index in (0, 1)]
    variants = [Variant(label_of(as_json(cell)), base, cell) for cell in cells]
    built = [variant.build() for variant in variants]
    refuse_overridden(base, axes)
    warn_of_idle_rules(axes, built)
    _side_to_follow(built, side)  # a wrong name is refused before any fight is played
    with open_session(options, []) as session:
        session.play(variants, settle_seed(seed), n, lambda sample: None)
    if session.interrupted:
        raise KeyboardInterrupt  # the variants are played in turn, so there is nothing to compare
    return built


def _open(
    first: object, second: object, numbers: Sequence[int] | None, folder: Path
) -> list[LoggedVariant]:
    """Return the two variants to compare, from two logs or from one."""
    given = [first] if second is None else [first, second]
    paths = [path for path in given if isinstance(path, str | os.PathLike)]
    is_a_scenario_alone = second is None and paths and kind_at(Path(paths[0])) not in _LOGS
    if paths != given or is_a_scenario_alone:
        raise input_error(None, "this is not two logs, nor one log of two variants", _USAGE)
    logs = open_logs(paths)  # a file that is named twice is read once
    if numbers is None:
        numbers = [logs[0].header.variant, logs[-1].header.variant + (second is None)]
    if len(numbers) != 2:
        raise input_error(Where("--variants"), "it takes two numbers", "Write them as in 0,3")
    return [
        LoggedVariant(log, in_range(number, "a variant", 0, limits.VARIANTS), folder / letter)
        for log, number, letter in zip((logs[0], logs[-1]), numbers, "ab", strict=True)
    ]


def _side_to_follow(scenarios: Sequence[Scenario], name: str | None) -> str | None:
    """Return the side of this name, or else the players', or any that both scenarios have."""
    first, second = scenarios
    if name is not None:
        side = side_called(first, name)
        if side not in second.sides:
            raise input_error(Where("--side"), f"the second variant has no side {quote(side)}")
        return side
    liked = [first.sides[chosen_side(first, None)], *first.sides]
    return next((str(side) for side in liked if side in second.sides), None)


def _compare(
    variants: list[LoggedVariant], side: str | None, folder: Path, played: list[Scenario] | None
) -> Comparison:
    """Read two logged variants, and compare them. `played` has their scenarios, if they are new."""
    curves = read(variants, folder)
    a, b = variants
    if a.header.is_day != b.header.is_day:
        days, single = (a, b) if a.header.is_day else (b, a)
        cause = f"{_label(days)} has days of several fights, and {_label(single)} has single fights"
        raise input_error(None, cause, "Compare days with days, or fights with fights")
    fights = Fights(a, b)
    scenarios = [variant.header.scenario for variant in variants]
    side = _side_to_follow(scenarios, side)
    rates: Sequence[Rate | None] = [None, None]
    wins: Estimate | None = None
    number, among = None, 0
    if side is not None:
        rates, wins = wins_of(fights, side)
        if fights.is_paired:
            number, among = telling_fight(fights, side, wins.mean)
    measures = measures_of({*a.keys, *b.keys}, set(a.members) & set(b.members), a.header.is_day)
    found, tested = differences(fights, measures)
    notes = _notes(fights)  # before the logs are read again, which forgets what they have lost
    shown = [variant.log.fight(number, variant.number) for variant in variants[: 1 + bool(among)]]
    notes += _starts(scenarios)
    commands = [
        played[index].replay(fight.header.seed, fight.number) if played else _report(variant, fight)
        for index, (variant, fight) in enumerate(zip(variants, shown, strict=False))
    ]
    names = [
        [*map(str, scenario.sides), *v.members]
        for scenario, v in zip(scenarios, variants, strict=True)
    ]
    draws = draws_of(fights)
    compared = [
        Compared(
            label=variant.header.label if played else _label(variant),
            rules=scenarios[index].rules,
            seed=variant.header.seed,
            fights=fights.counts[index],
            wins=rates[index],
            draws=draws[index],
            only_here=[name for name in names[index] if name not in names[1 - index]],
        )
        for index, variant in enumerate(variants)
    ]
    typical, end = shown[0], shown[0].events[-1]
    return Comparison(
        name=listed(list(dict.fromkeys(scenario.name for scenario in scenarios))),
        game=scenarios[0].game,
        seed=a.header.seed,
        fights=sum(fights.counts),
        notes=notes,
        typical=Replay(
            a.header.seed,
            typical.number,
            end["winner"],
            end["seconds"],
            a.header.label,
            commands[0],
        ),
        scenario=a.header.text,
        events=typical.events if len(typical.events) <= MAX_EVENTS else [],
        side=side,
        wins=wins,
        paired=fights.is_paired,
        unit="day" if a.header.is_day else "fight",
        a=compared[0],
        b=compared[1],
        tested=tested,
        differences=found,
        parting=_parting(shown, commands, among) if among else None,
        b_scenario=b.header.text,
        packed_curves=pack(curves),
    )


def _label(variant: LoggedVariant) -> str:
    """Return a variant's log, and what sets it apart in that log."""
    label = variant.header.label or (f"variant {variant.number}" if variant.others else "")
    return f"{variant.log.name}, {label}" if label else variant.log.name


def _report(variant: LoggedVariant, fight: LoggedFight) -> str:
    """Return the command that shows a logged fight, or "" if shells would differ in quoting it."""
    if shell.argument(variant.log.name) != variant.log.name:
        return ""
    which = ["--variant", str(variant.number)] if variant.others else []
    return shell.command("report", variant.log.name, *which, "--fight", str(fight.number))


def _notes(fights: Fights) -> list[str]:
    """Return a note on all that was left out, and all that makes the variants hard to compare."""
    a, b = fights.variants
    notes = [variant.log.loss for variant in (a, b) if variant.log.loss]
    for variant in (a, b):
        if variant.others > (a.log is b.log and a.number != b.number):
            has = f"{variant.log.name} has {variant.others + 1:,} variants"
            notes.append(f"{has}, and --variants chooses which are compared")
    if a.header.version != b.header.version:
        versions = f"{a.header.version} and {b.header.version}"
        notes.append(f"Tickfight {versions} played them, which may itself make a difference")
    elif a.header.seed != b.header.seed:
        notes.append("the seeds differ, so the fights are not paired. One seed shows more")
    elif not fights.share_members:
        notes.append("A and B share no member, so the fights are not paired")
    elif not fights.is_paired:
        notes.append("few of the fights have the same numbers, so they are not paired")
    if left_out := sum(fights.logged) - sum(fights.counts):
        notes.append(f"{counted(left_out, 'fight')} with no partner in the other log left out")
    ticks = [float(variant.header.scenario.plan.clock.tick) for variant in (a, b)]
    if ticks[0] != ticks[1]:
        notes.append(f"a tick is {ticks[0]:g} s in A and {ticks[1]:g} s in B; times are in seconds")
    moved = [
        f"{name} is on side {listed(a.sides_of[name])} in A and {listed(b.sides_of[name])} in B"
        for name in a.members
        if name in b.members and a.sides_of[name] != b.sides_of[name]
    ]
    if moved:
        notes.append(f"{'; '.join(moved)}. Wins follow the side, and the rest follows the name")
    if a.header.is_day:
        notes.append("a day's figures are summed over its fights, without what happens between")
        first, second = (f"{mean:.2f}" for mean in fights.means(Key("", "", "fights")))
        if first != second:
            reached = f"a day reaches {first} fights in A and {second} in B"
            notes.append(f"{reached}, which itself changes its totals, and whom it meets")
    return list(dict.fromkeys(notes))


def _starts(scenarios: list[Scenario]) -> list[str]:
    """Return a note if the variants' clocks do not show the same time as a fight opens."""
    a, b = (
        plan.clock.seconds(plan.clock.span(plan.rounds.start))
        for plan in (scenario.plan for scenario in scenarios)
    )
    if a == b:
        return []
    return [f"a fight opens at {a:g} s in A and at {b:g} s in B, and their times include that"]


def _parting(pair: list[LoggedFight], commands: list[str], among: int) -> Parting:
    """Return the moment at which two fights part, and what the story of each says of it."""
    first, second = pair
    stories = list(map(_story, pair))
    (encounter, seconds), indexes = parting(
        [first.events, second.events],
        [{seq: line.seqs for seq, line in story.items()} for story in stories],
    )
    scenarios = [fight.header.scenario for fight in pair]
    branches = []
    for fight, story, index, command in zip(pair, stories, indexes, commands, strict=True):
        time = seconds if index is None else fight.events[index]["seconds"]
        text = "That does not happen." if index is None else _told(fight, story, index)
        when = _when([fight.header.scenario], time)
        branches.append(Branch(fight.events[-1]["winner"], time, when, text, command))
    events = second.events if len(second.events) <= MAX_EVENTS else []
    a, b = branches
    return Parting(first.number, among, encounter, seconds, _when(scenarios, seconds), a, b, events)


def _when(scenarios: list[Scenario], seconds: float) -> str:
    """Return a time in seconds, or as a round if all the scenarios are played in turns."""
    if not all(scenario.plan.rounds.has_turns for scenario in scenarios):
        return f"at {seconds:g} s"
    first = scenarios[0]
    return f"in {TimeWords(first).time(round(seconds / first.plan.clock.tick))}"


def _story(fight: LoggedFight) -> dict[int, Line]:
    """Return the line of a fight's story that tells of each event, by the event's index."""
    scenario = fight.header.scenario
    lines = (day.tell_day if scenario.is_day else tell)(scenario, fight.events)
    return {seq: line for line in lines for seq in line.seqs}


def _told(fight: LoggedFight, told: Mapping[int, Line], index: int) -> str:
    """Return the line of a fight's story that tells of an event, or else a few words on it."""
    event = fight.events[index]
    kind, actor = event["event"], event.get("actor")
    if kind == "join":  # the story names everyone in one line
        return f"{actor} joins {event['side']}."
    # An action that takes no time is told by what comes of it.
    for seq, later in enumerate(fight.events[index:], index):
        if later["tick"] != event["tick"]:
            break
        is_its_result = kind == "action" and later.get("action_id") == event["action_id"]
        if seq in told and (seq == index or is_its_result):
            return told[seq].text
    if kind == "move":
        return f"{actor} steps to [{event['x']}, {event['y']}]."
    doing = f"begins to {event['action']}" if kind == "action" else f"has an event `{kind}`"
    details = [spoken(event[key]) for key in ("condition", "ability") if event.get(key)]
    details += [f"at {event['target']}"] if event.get("target") else []
    return f"{actor} {spoken(doing)}" + (f" ({', '.join(details)})." if details else ".")
