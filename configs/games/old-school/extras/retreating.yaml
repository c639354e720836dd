about: Has run from melee. It cannot attack in this turn, and attacks on it are at +2 and ignore its shield.
marks:
  retreating:
    ac: -2
    changes: {back_turned: 1}
wraps:
  can_use: can_use and not retreating
