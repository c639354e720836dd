about: +1 to hit and to damage against one who is on the ground, and -4 against a flyer.
requires: [airborne]
keys:
  member: {earth_mastery: false}
terms:
  footing: (-4 if target.airborne else 1) if earth_mastery else 0
wraps:
  melee_attack_modifier: melee_attack_modifier + footing
  weapon_harm: weapon_harm + footing
