about: What its caster's features add to a spell's damage roll.
terms:
  bonus_damage: 0
