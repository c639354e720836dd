about: Another's harmful spell fails unless d20 + caster level reaches the number, or the spell `ignores_resistance`.
terms:
  granted_resistance: 0
  spell_resistance: max(block.spell_resistance, granted_resistance)
  spell_resistance_percent: block.spell_resistance_percent
  saves_twice: block.spell_resistance_advantage
  resistance_die: kept_resistance_die if rolls_resistance_once and kept_resistance_die else 1d20
  is_shrugged_off: >
    (target.spell_resistance and resistance_die + caster_level < target.spell_resistance)
    or (target.spell_resistance_percent and 1d100 <= target.spell_resistance_percent)
marks:
  kept-resistance-die: {stacks: replace, quiet: true}
before_cast:
  one-check: {if: rolls_resistance_once, to: me, gives: {mark: kept-resistance-die, amount: 1d20}}
wraps:
  is_resisted: >
    is_resisted
    or (spell.harmful and spell.is_magic and not ignores_resistance and target.distance > 0 and is_shrugged_off)
  saving_die: max(saving_die, saving_die) if spell.is_magic and target.saves_twice else saving_die
