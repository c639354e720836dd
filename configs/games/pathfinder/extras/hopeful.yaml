about: A morale bonus of 2 to hit, to damage, to saves and to ability checks.
marks:
  hopeful: {told_as: is under good hope}
wraps:
  check_modifier: check_modifier + 2 * hopeful
  morale_to_hit: max(morale_to_hit, 2 * hopeful)
  morale_to_damage: max(morale_to_damage, 2 * hopeful)
  morale_to_saves: max(morale_to_saves, 2 * hopeful)
