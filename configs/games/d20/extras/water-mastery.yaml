about: At -4 to hit and to damage in melee, as every fight is on dry ground.
keys:
  member: {water_mastery: false}
wraps:
  melee_attack_modifier: melee_attack_modifier - 4 * water_mastery
  weapon_harm: weapon_harm - 4 * (water_mastery and melee)
