"""These are the exit codes of `tickfight`."""

FAILED = 1
BAD_INPUT = 2
SIGNALLED = 128  # plus the signal's number, as shells report it
INTERRUPTED = 130  # by Ctrl-C, which is SIGINT
CLOSED_PIPE = 141  # as if by SIGPIPE
