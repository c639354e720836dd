about: A spell whose attack is a melee attack whatever its range, so that an enemy beside the caster does not hinder it.
keys:
  spell: {melee_spell: false}
