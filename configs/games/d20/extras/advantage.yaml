about: With more advantage than disadvantage, the better of two attack rolls counts; with less, the worse.
requires: [disadvantage]
terms:
  advantage: 0                    # on its own attacks
  grants_advantage: 0             # to those who attack it
  save_advantage: 0               # these three count only in a game whose saves read them
  str_save_advantage: 0
  dex_save_advantage: 0
  net_advantage: advantage + target.grants_advantage - disadvantage - target.grants_disadvantage
wraps:
  attack_roll: >
    max(attack_roll, attack_roll) if net_advantage > 0 else min(attack_roll, attack_roll) if net_advantage < 0 else attack_roll
