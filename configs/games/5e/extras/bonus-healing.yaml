about: What its caster's features add to a spell's healing, and what the caster regains by healing another.
terms:
  bonus_healing: 0
  own_bonus_healing: 0
