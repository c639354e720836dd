about: Spells of 3rd level or lower do nothing to it.
marks:
  globed: {told_as: is in a globe of invulnerability}
wraps:
  is_resisted: is_resisted or (spell.is_magic and spell.harmful and spell_level <= 3 and target.globed)
