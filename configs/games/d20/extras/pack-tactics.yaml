about: Advantage against one who has another enemy beside it.
requires: [advantage]
keys:
  member: {pack_tactics: false}
wraps:
  advantage: advantage + (pack_tactics and target.beset)
