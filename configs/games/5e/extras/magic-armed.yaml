about: This much more to hit and to damage with weapons.
marks:
  magic-armed: {told_as: "has a +{amount} weapon", damage: 1}
wraps:
  weapon_to_hit: weapon_to_hit + magic_armed
