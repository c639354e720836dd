about: >
  Its weapon is broken: -2 to hit and to damage, and a critical only on a 20, for double. Broken armor is not played.
marks:
  broken: {told_as: has a broken weapon, damage: -2}
wraps:
  overall_attack_modifier: overall_attack_modifier - (2 if (melee or missile) and broken else 0)
  lowest_threat: max(20, lowest_threat) if broken else lowest_threat
  critical_multiplier: min(2, critical_multiplier) if broken else critical_multiplier
