about: The damage of holy smite and its kin, to those whom it opposes and to those who are neutral.
terms:
  smite_dice: (min(5, caster_level // 2))d8
  full_smite: (min(10, caster_level))d6 if target.type_outsider else smite_dice
