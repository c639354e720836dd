about: Has run from melee. It cannot attack in this turn, and attacks on it are at +2 and ignore its shield.
marks:
  retreating:
    ac: -2
    changes: {back_turned: 1}
  # Its next turn may come in less than a round, so this has a time of its own.
  turned-tail: {quiet: true}
wraps:
  can_use: can_use and not turned_tail
