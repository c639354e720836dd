about: It cannot cast spells or use spell-like abilities.
marks:
  feebleminded: {type: mind, lingers: true}
wraps:
  can_use: can_use and not (spell.is_magic and is_own_magic and feebleminded)
