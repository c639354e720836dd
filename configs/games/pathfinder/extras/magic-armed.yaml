about: An enhancement bonus to weapons that are not natural.
terms:
  is_of_body: kind in ('natural', 'unarmed', 'heavy-unarmed')
marks:
  magic-armed: {told_as: "has a +{amount} weapon"}
wraps:
  weapon_enhancement: max(weapon_enhancement, magic_armed if (melee or missile) and not is_of_body else 0)
