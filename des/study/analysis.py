"""This module counts what happened in logged fights."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from des.config.compile.tactic_lines import line_reason
from des.documents.problems import InputError, Where, input_error, unknown
from des.log.batches import each_batch
from des.log.counts import FIELDS_COUNTED, Counts, add, count
from des.log.header import Header
from des.log.reader import LogReader

Row = tuple[Any, ...]
_WHO = ("actor", "side", "agent")


@dataclass(frozen=True)
class LogCounts:
    """This class holds the counts of some logs.

    Each key starts with a `part`, which is a tuple of values for the columns in `split`.
    """

    counts: dict[str, Counts]
    lines: dict[tuple[Row, str], dict[str, None]]  # of each tactic, in order, by part and agent
    split: list[str]  # the columns that are counted apart, of "log", "variant" and "label"
    who: str  # the column that combatants are pooled by
    pooled: int  # how many variants are counted as one; 0 if none are
    unread: list[str]  # why the lines of some tactics are not known


def count_logs(logs: Sequence[LogReader], by: str | Iterable[str]) -> LogCounts:
    """Add up the events of the logs.

    `by` may have "variant", to count variants apart, and one of "actor", "side" and "agent", to say
    which combatants are counted as one.
    """
    by_variant, who = grouping(by)
    split = ["log"] if len(logs) > 1 else []
    if by_variant:
        split += ["variant", "label"]
    labels: dict[tuple[str, int], str] = {}  # by the log's name and the variant's number
    counts: dict[str, Counts] = defaultdict(dict)  # by the name of what is counted
    tactics = _Tactics()

    def part(log: LogReader, variant: int) -> Row:
        """Return the start of a count's key: this variant's values for the `split` columns."""
        values = {"log": log.name, "variant": variant, "label": labels.get((log.name, variant), "")}
        return tuple(values[column] for column in split)

    with tempfile.TemporaryDirectory(prefix="tickfight-") as folder:
        # The logs are counted a batch of fights at a time, so that memory does not grow with them.
        batches = each_batch(
            logs, Path(folder), lambda connection, _: count(connection, who), FIELDS_COUNTED
        )
        for log, headers, batch_counts in batches:
            for header in headers:
                labels.setdefault((log.name, header.variant), header.label)
                tactics.record(part(log, header.variant), header)
            for name, sums in batch_counts.items():
                for (variant, *key), figures in sums.items():
                    add(counts[name], (part(log, variant), *key), figures)

    has_several_variants = len(labels) > len(logs)  # in some log
    pooled = len(labels) if has_several_variants and not by_variant else 0
    return LogCounts(counts, tactics.lines, split, who, pooled, tactics.unread)


def grouping(by: str | Iterable[str]) -> tuple[bool, str]:
    """Parse `--by` into whether variants are kept apart, and the column that pools combatants.

    For example, "variant,side" gives (True, "side"), and no words give (False, "actor").
    """
    written = by if isinstance(by, str) else ",".join(by)
    words = {word.strip().lower() for word in written.split(",")}
    if unknown_words := sorted(words - {"", "variant", *_WHO}):
        raise unknown(unknown_words[0], "way to split", ("variant", *_WHO), Where("--by"))
    columns = [word for word in _WHO if word in words] or ["actor"]
    if len(columns) > 1:
        cause = f"{' and '.join(columns)} do not go together"
        raise input_error(Where("--by"), cause, "Choose one")
    return "variant" in words, columns[0]


class _Tactics:
    """This class collects every tactic's lines from headers, as events show only those used."""

    def __init__(self) -> None:
        # By part and agent; each is an ordered set.
        self.lines: dict[tuple[Row, str], dict[str, None]] = defaultdict(dict)
        self.unread: list[str] = []  # the error from each scenario that could not be loaded
        # Each agent's lines, by the JSON of a scenario's `agents`.
        self._cache: dict[bytes, dict[str, list[str]]] = {}

    def record(self, part: Row, header: Header) -> None:
        """Record the lines of every tactic in a header's scenario."""
        # Building a scenario is slow, and a sweep's variants mostly share their agents.
        try:
            agents = orjson.dumps(orjson.loads(header.text)["agents"])
        except (ValueError, LookupError, TypeError):
            agents = b""  # the text is damaged or has no agents; `_read` records any error
        if agents not in self._cache:
            self._cache[agents] = self._read(header)
        for agent, lines in self._cache[agents].items():
            self.lines[part, agent].update(dict.fromkeys(lines))

    def _read(self, header: Header) -> dict[str, list[str]]:
        """Return the lines of each tactic in a header's scenario, worded as events name them.

        If the scenario fails to load, add the error to `unread` and return no tactics.
        """
        try:
            tactics = header.scenario.built.file.agents
        except InputError as error:
            self.unread.append(str(error.problems[0]))
            return {}
        lines = {}
        for name, file in tactics.items():
            line_count = len(file.lines) + len(file.reactions)
            lines[str(name)] = [line_reason(name, file, index) for index in range(line_count)]
        return lines
