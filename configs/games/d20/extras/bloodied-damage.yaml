about: What a weapon does in place of its `damage`, once its owner has half its hit points or fewer.
keys:
  weapon: {bloodied_damage: 0}
wraps:
  weapon_harm: bloodied_damage + weapon_damage_modifier if 2 * hp <= max_hp and bloodied_damage > 0 else weapon_harm
