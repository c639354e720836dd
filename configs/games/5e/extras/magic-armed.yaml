about: This much more to hit and to damage with weapons.
marks:
  magic-armed: {damage: 1}
wraps:
  weapon_to_hit: weapon_to_hit + magic_armed
