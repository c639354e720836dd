about: It stays invisible as it fights, with advantage for it and disadvantage for its attackers.
requires: [advantage]
keys:
  member: {unseen: false}
wraps:
  advantage: advantage + unseen - target.unseen
  concealment: concealment + unseen
