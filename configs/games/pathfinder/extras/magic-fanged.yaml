about: An enhancement bonus to natural weapons.
terms:
  is_of_body: kind in ('natural', 'unarmed', 'heavy-unarmed')
marks:
  magic-fanged: {told_as: "has +{amount} natural weapons"}
wraps:
  weapon_enhancement: max(weapon_enhancement, magic_fanged if is_of_body else 0)
