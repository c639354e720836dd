about: What being fatigued or exhausted takes from the Str and Dex modifiers. The two do not add up.
terms:
  tiredness: 0
wraps:
  str_shift: str_shift - min(3, tiredness)
  dex_shift: dex_shift - min(3, tiredness)
