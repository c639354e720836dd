about: Above 0, the better of two attack rolls counts; below 0, the worse.
terms:
  advantage: 0
wraps:
  attack_roll: >
    max(attack_roll, attack_roll) if advantage > 0 else min(attack_roll, attack_roll) if advantage < 0 else attack_roll
