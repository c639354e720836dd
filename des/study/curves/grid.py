"""A grid adds numbers up by time and level, in memory that does not grow with their count."""

from __future__ import annotations

import numpy as np

MAX_STEPS = 300
MAX_LEVELS = 128
_FIRST_STEP = 100_000  # microseconds
# Each step is a multiple of the last, so that sums can be merged. After these, it doubles.
_NEXT_STEP = {200_000: 1_000_000, 2_000_000: 6_000_000, 6_000_000: 30_000_000}


def step_for(microseconds: int) -> int:
    """Return the step of time, in microseconds, that covers so long in at most `MAX_STEPS`."""
    step = _FIRST_STEP
    while step * MAX_STEPS < microseconds:
        step = _NEXT_STEP.get(step, 2 * step)
    return step


class Grid:
    """`sums[row, column]` is for the time `row * step` and the level `column * level_step`.

    Times and levels are rounded up to these. Both steps grow as later times and higher levels come.
    """

    def __init__(self) -> None:
        self.sums = np.zeros((1, 1), dtype=np.int64)
        self.step = _FIRST_STEP
        self.level_step = 1

    def add(self, times: np.ndarray, levels: np.ndarray | int, amounts: np.ndarray | int) -> None:
        """Add amounts at these times, in microseconds, and these levels. Neither is below 0."""
        step = max(self.step, step_for(int(times.max())))
        level_step = self.level_step
        while level_step * MAX_LEVELS < np.max(levels):
            level_step *= 2
        rows, columns = -(-times // step), -(-levels // level_step)
        self.sums = self.resized(step, rows.max() + 1, np.max(columns) + 1, level_step)
        self.step, self.level_step = step, level_step
        np.add.at(self.sums, (rows, columns), amounts)

    def resized(self, step: int, rows: int, columns: int = 1, level_step: int = 0) -> np.ndarray:
        """Return the sums on steps that are multiples of the grid's, in at least this shape."""
        level_step = level_step or self.level_step
        height, width = self.sums.shape
        has_same_steps = (step, level_step) == (self.step, self.level_step)
        if has_same_steps and rows <= height and columns <= width:
            return self.sums
        new_rows = -(-np.arange(height) * self.step // step)
        new_columns = -(-np.arange(width) * self.level_step // level_step)
        shape = max(rows, new_rows[-1] + 1), max(columns, new_columns[-1] + 1)
        sums = np.zeros(shape, dtype=np.int64)
        np.add.at(sums, np.ix_(new_rows, new_columns), self.sums)
        return sums
