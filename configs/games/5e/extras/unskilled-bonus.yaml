about: What it adds to a check that its proficiency does not help.
terms:
  unskilled_bonus: 0
