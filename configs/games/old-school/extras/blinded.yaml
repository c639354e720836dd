about: Cannot attack, or aim a spell beyond its reach. Gazes do not reach it.
marks:
  blinded: {forbids: attack}
wraps:
  can_use: can_use and not (spell.is_magic and spell.range > 5 and blinded)
