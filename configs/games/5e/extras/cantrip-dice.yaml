about: A cantrip has one more die at caster levels 5, 11 and 17.
terms:
  cantrip_dice: 1 + (caster_level >= 5) + (caster_level >= 11) + (caster_level >= 17)
