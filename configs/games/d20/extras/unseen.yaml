about: It stays invisible as it fights, with advantage for it and disadvantage for its attackers.
requires: [advantage]
keys:
  member: {unseen: false}
wraps:
  advantage: advantage + unseen
  grants_disadvantage: grants_disadvantage + unseen
  concealment: concealment + unseen
