about: The die for a Str or Dex check to get free.
requires: [common-terms]
terms:
  escape_advantage: 0
  escape_roll: (1d20 if check_disadvantage > 0 else 2d20kh1) if escape_advantage > 0 else check_roll
