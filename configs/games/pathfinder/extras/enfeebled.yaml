about: A penalty of this many points to Str, which stays at 1 or more.
marks:
  enfeebled: {told_as: "has -{amount} Str"}
wraps:
  str_shift: str_shift - min(enfeebled, str - 1) // 2
