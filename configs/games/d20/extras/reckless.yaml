about: Advantage in melee, and for those who attack it.
requires: [advantage]
keys:
  member: {reckless: false}
wraps:
  advantage: advantage + (reckless and melee) + target.reckless
