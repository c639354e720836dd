about: A size bonus of 2 to Str, which does not add to that for being enlarged.
requires: [enlarged]
marks:
  altered: {harmful: false}
wraps:
  str_shift: str_shift + (altered and not enlarged)
