about: It stays invisible as it fights.
keys:
  member: {unseen: false}
wraps:
  concealment: concealment + unseen
