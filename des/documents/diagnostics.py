"""The errors and warnings of one load are collected, so that a user sees them all at once."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from des.documents.problems import InputError, Problem

_MAX_ERRORS = 50


class _TooManyErrors(Exception):
    """There are too many errors to go on. It is no ValueError, or pydantic would catch it."""


class Diagnostics:
    """The errors and warnings found so far, which each stage of a load is given and adds to.

    Get one from `collect_errors`. Outside that block, it raises an error at once and drops a
    warning, which suits an action that is first compiled in the middle of a fight.
    """

    def __init__(self, warnings: list[str] | None = None) -> None:
        """Start with no errors. Warnings are appended to `warnings`, if that is given."""
        self.warnings = [] if warnings is None else warnings
        self.is_collecting = False  # true inside `collect_errors`
        self._problems: dict[Problem, None] = {}  # used as an ordered set
        # The values that have an error, by id. They are kept alive so that no id is reused.
        self._invalid: dict[int, object] = {}

    @property
    def has_errors(self) -> bool:
        """Return whether any error has been recorded."""
        return bool(self._problems)

    def record(self, error: InputError) -> None:
        """Keep an error for the final report, or raise it now if errors are not being collected."""
        if not self.is_collecting:
            raise error
        self._add(error)
        if len(self._problems) >= _MAX_ERRORS:
            raise _TooManyErrors

    @contextmanager
    def continue_on_error(self) -> Iterator[None]:
        """Record an error that is raised inside the block, and go on after the block."""
        try:
            yield
        except InputError as error:
            self.record(error)

    def warn(self, message: str) -> None:
        """Record a warning that the fight may not be what the user meant, unless it is a repeat."""
        if self.is_collecting and message not in self.warnings:
            self.warnings.append(message)

    def mark_invalid(self, value: object) -> None:
        """Suppress later errors about a document's value, as they would follow from its first."""
        if self._problems and hasattr(value, "where"):
            self._invalid[id(value)] = value

    def is_invalid(self, value: object) -> bool:
        """Return whether an error in this value has been recorded already."""
        return id(value) in self._invalid

    def _add(self, error: InputError) -> None:
        """Keep each of an error's problems, unless it only follows from an earlier problem."""
        for problem in error.problems:
            if problem.value_id in self._invalid:
                continue
            # A problem with no place is about a default that stands in for a refused value.
            if self._invalid and not problem.where:
                continue
            self._problems[problem] = None


STRICT = Diagnostics()  # for bundled files, in which any error is raised at once


@contextmanager
def collect_errors(warnings: list[str] | None = None) -> Iterator[Diagnostics]:
    """Yield new diagnostics, and at the end raise all their errors as one InputError.

    Their warnings are added to `warnings`.
    """
    diagnostics = Diagnostics(warnings)
    diagnostics.is_collecting = True
    try:
        yield diagnostics
    except InputError as error:
        diagnostics._add(error)
    except _TooManyErrors:
        notice = Problem(None, "there may be more mistakes", "Fix these first")
        diagnostics._problems[notice] = None
    finally:
        diagnostics.is_collecting = False
    if diagnostics.has_errors:
        raise InputError(*sorted(diagnostics._problems, key=_by_file_and_line)) from None


def _by_file_and_line(problem: Problem) -> tuple[bool, str, int]:
    """Return a key that sorts problems by file and line, with unplaced ones last."""
    where = problem.where
    return (False, where.source, where.line) if where else (True, "", 0)
