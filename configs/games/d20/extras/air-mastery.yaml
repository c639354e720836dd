about: Flyers are at -1 to hit it and to damage.
requires: [airborne]
keys:
  member: {air_mastery: false}
terms:
  buffeting: airborne and target.air_mastery
wraps:
  attack_modifiers: attack_modifiers - buffeting
  weapon_harm: weapon_harm - buffeting
