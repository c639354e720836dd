about: A spell whose attack is made from beside its target, wherever the caster is.
keys:
  spell: {melee_spell: false}
