about: What a weapon adds to its attack roll at the end of a charge, beyond the usual +2.
requires: [charged]
keys:
  weapon: {charge_to_hit: 0}
wraps:
  attack_modifiers: attack_modifiers + (charge_to_hit if charged else 0)
