"""Studies past these limits are refused."""

import sys

VARIANTS = 10_000  # cells of a sweep, or seatings of a tournament
PAIRED_FIGHTS = 10_000_000  # in one cell of a sweep, whose first cell is kept fight by fight
FORKS = 100_000  # of each point of one fight, for its chances
FINEST_PRECISION = 0.0001
COARSEST_PRECISION = 0.5
MEASURES = 100
AGENTS = 64
WORKERS = 63 if sys.platform == "win32" else 256  # Windows waits on at most 63 pipes at once
RESULT_BYTES = 200_000_000
