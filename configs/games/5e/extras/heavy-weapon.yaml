about: A Small or smaller creature has disadvantage with this weapon, unless its attack bonus is printed.
requires: [advantage]
keys:
  weapon: {heavy_weapon: false}
wraps:
  disadvantage: disadvantage + (heavy_weapon and size_modifier > 0 and not weapon.has_attack_bonus)
