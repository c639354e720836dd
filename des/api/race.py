"""`des.race` finds which of two actions lands first, at each head start."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Unpack

from des.api.result import Result
from des.api.studies import Interrupted, Options, load_with, open_session
from des.api.timing import under_each
from des.config.scenario import Scenario, ScenarioLike
from des.documents.document import text
from des.documents.problems import InputError, Where, input_error, quote
from des.engine.arrivals import start_fight
from des.engine.state.fight import Journal
from des.show.race import timeline_of
from des.study import limits
from des.study.axes import as_json, read_axes
from des.study.race.course import Course
from des.study.race.results import RaceData, Racer, RulesetRace
from des.study.results import Replay
from des.study.run import play_one
from des.study.seeds import in_range, settle_seed
from des.study.timing import check_names_differ

DEFAULT_FIGHTS = 400
HeadStarts = str | int | Iterable[int] | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Race(RaceData, Result):
    """A race says which of two actions lands first, at each head start."""

    def _repr_html_(self) -> str:
        from des.show import bars, race_plots

        return super()._repr_html_() + bars.as_image(race_plots.chart(self))


def race(
    scenario: ScenarioLike,
    first: str,
    second: str,
    head_start: HeadStarts = None,
    n: int = DEFAULT_FIGHTS,
    *,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Race:
    """Race two actions, such as `Ilsa.longbow` and `Morwen.fireball`, in `n` fights a row.

    `head_start` is the native ticks by which `first` begins sooner: a number, several, or text such
    as "-10..10". By default it covers the whole window. `ruleset` may be `all`, or have commas.
    """
    loaded = under_each(
        options.get("ruleset"), lambda name: load_with(scenario, options | {"ruleset": name})
    )
    return race_of(loaded, first, second, head_start, n, seed, options)


def race_of(
    scenarios: list[Scenario],
    first: str,
    second: str,
    head_start: HeadStarts,
    n: int,
    seed: int | None,
    options: Options,
) -> Race:
    """Race two actions of one scenario that is already loaded under each ruleset."""
    n = in_range(n, "the number of fights", 1, limits.PAIRED_FIGHTS)
    seed = settle_seed(seed)
    head_starts = None if head_start is None else _read_head_starts(head_start)
    courses, notes = _courses(scenarios, first, second, seed)
    if head_starts is not None:
        notes += _check_head_starts(courses, head_starts)
    with open_session(options, ()) as session:
        for course in courses:
            course.run(session, n, head_starts)
    courses = [course for course in courses if course.rows()]  # Ctrl-C may have come first
    main = courses[0]
    first_racer, second_racer = (Racer(each.group.name, each.action) for each in main.entrants)
    summaries, rounds = zip(*map(_summary, courses), strict=True)
    # The fight that is drawn is also the typical one. It is cut off after the race's last round.
    drawn, number = main.fight_to_draw()
    variant = main.scenario.changed(main.changes(drawn) | {"time_limit": f"{rounds[0]} rounds"})
    typical = play_one(variant, seed, number)
    command = variant.replay(seed, number)
    result = Race(
        name=main.scenario.name,
        game=main.scenario.game,
        seed=seed,
        fights=session.fights,
        complete=not session.interrupted,
        notes=list(dict.fromkeys([*notes, *(note for each in courses for note in each.notes)])),
        typical=Replay(seed, number, typical.winner, typical.seconds, main.label(drawn), command),
        scenario=variant.text,
        events=typical.events,
        first=first_racer,
        second=second_racer,
        rulesets=list(summaries),
        rows=[row for course in courses for row in course.rows()],
    )
    if session.interrupted:
        raise Interrupted(result)
    return result


def _read_head_starts(written: str | int | Iterable[int]) -> list[int]:
    """Return the head starts that a number, a list or a range stands for, from the least."""
    where = Where("--head-start")
    values = [written] if isinstance(written, int) else written
    [axis] = read_axes({text("--head-start", where): values})
    numbers = as_json(axis.values)
    for number in numbers:
        if type(number) is not int:
            cause = f"{quote(number)} is not a whole number of the ruleset's ticks"
            raise input_error(where, cause, "Write LO..HI or LO..HI:STEP, as in -10..10")
    return sorted(set(numbers))


def _courses(
    scenarios: list[Scenario], first: str, second: str, seed: int
) -> tuple[list[Course], list[str]]:
    """Return the race under each ruleset that can run it, and a note on each of the others."""
    check_names_differ(scenarios)
    courses, errors = [], {}
    for scenario in scenarios:
        try:
            courses.append(Course(scenario, first, second, seed))
        except InputError as error:
            errors[scenario.ruleset] = error
    if not courses:
        raise next(iter(errors.values()))
    return courses, [f"{name} is left out: {error}" for name, error in errors.items()]


def _check_head_starts(courses: list[Course], head_starts: Sequence[int]) -> list[str]:
    """Refuse head starts that cannot be played, and return a note if some ruleset ignores them."""
    for course in courses:
        course.check(head_starts)
    with_turns = [course.scenario.ruleset for course in courses if course.has_turns]
    if not with_turns or not any(head_starts):
        return []
    cause = f"a head start has no meaning under {with_turns[0]}, where initiative sets the order"
    if len(with_turns) == len(courses):
        raise input_error(
            Where("--head-start"), cause, "Leave it out, or name a timeline's ruleset"
        )
    return [f"{cause}, so it has one row"]


def _summary(course: Course) -> tuple[RulesetRace, int]:
    """Return a course's answer, with one fight's timelines, and the rounds that this fight took."""
    scenario, clock = course.scenario, course.scenario.plan.clock
    head_start, number = course.fight_to_draw()
    judge, journal = course.judge(head_start), Journal(0, number)
    fight = start_fight(judge.prepare(scenario.plan), course.seed, number, journal)
    second_begins = clock.seconds(fight.after(max(0, head_start)))
    first, second, _ = judge.watch(fight)
    fight.close()
    summary = RulesetRace(
        name=scenario.ruleset,
        tick_name=str(scenario.built.ruleset.file.words.tick),
        tick_seconds=None if course.has_turns else float(clock.native),
        latest=course.latest(),
        drawn=head_start,
        first=timeline_of(first, journal.events, second_begins),
        second=timeline_of(second, journal.events, second_begins),
    )
    return summary, fight.round() + 1
