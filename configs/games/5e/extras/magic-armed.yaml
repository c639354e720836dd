about: This much more to hit and to damage with weapons, which count as magic.
marks:
  magic-armed: {told_as: "has a +{amount} weapon", damage: 1}
wraps:
  weapon_to_hit: weapon_to_hit + magic_armed
  strikes_as_magic: strikes_as_magic or magic_armed
