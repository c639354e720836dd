about: At -2 to hit, to damage, to saves and to ability checks.
marks:
  despairing: {told_as: is under crushing despair,
               attack: -2, damage: -2, changes: {save_modifier: -2, check_modifier: -2}, type: mind}
