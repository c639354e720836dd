"""Studies past these limits are refused."""

VARIANTS = 10_000  # cells of a sweep, or seatings of a tournament
PAIRED_FIGHTS = 10_000_000  # in one cell of a sweep, whose first cell is kept fight by fight
FINEST_PRECISION = 0.0001
MEASURES = 100
AGENTS = 64
WORKERS = 256
RESULT_BYTES = 200_000_000
