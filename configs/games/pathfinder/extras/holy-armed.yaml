about: Its melee weapons, unless they are natural, are +5 and good, and do 2d6 more to the evil.
terms:
  is_of_body: kind in ('natural', 'unarmed', 'heavy-unarmed')
  is_holy_weapon: melee and not is_of_body and holy_armed
marks:
  holy-armed: {told_as: has a holy sword}
riders:
  holy weapon: {if: is_holy_weapon and target.type_evil, name: holy power, harm: 2d6}
wraps:
  weapon_enhancement: max(weapon_enhancement, 5 if is_holy_weapon else 0)
  strikes_as_good: strikes_as_good or is_holy_weapon
