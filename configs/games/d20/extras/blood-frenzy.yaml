about: Advantage in melee against one who is hurt.
requires: [advantage]
keys:
  member: {blood_frenzy: false}
wraps:
  advantage: advantage + (blood_frenzy and melee and target.hp < target.max_hp)
