about: It has no penalty for shooting into a melee, in a game that has one.
keys:
  member: {precise_shot: false}
