about: A weapon whose user acts last in the round, in a game that has such a rule.
keys:
  weapon: {slow_weapon: false}
