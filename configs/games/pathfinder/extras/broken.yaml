about: >
  Its weapon is broken: -2 to hit and to damage, and a critical only on a 20, for double. Broken armor is not played.
marks:
  broken: {attack: -2, damage: -2}
wraps:
  lowest_threat: max(20, lowest_threat) if broken else lowest_threat
  critical_multiplier: min(2, critical_multiplier) if broken else critical_multiplier
