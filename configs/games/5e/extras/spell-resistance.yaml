about: Magic Resistance, which is `advantage` on saves against spells. The other forms are as in d20.
terms:
  spell_resistance: block.spell_resistance
  spell_resistance_percent: block.spell_resistance_percent
  saves_twice: block.spell_resistance_advantage
  is_shrugged_off: >
    (target.spell_resistance and 1d20 + caster_level < target.spell_resistance)
    or (target.spell_resistance_percent and 1d100 <= target.spell_resistance_percent)
wraps:
  is_resisted: is_resisted or (spell.harmful and spell.is_magic and is_shrugged_off)
  advantage_on_save: advantage_on_save + (spell.is_magic and target.saves_twice)
