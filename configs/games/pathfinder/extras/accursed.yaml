about: At -4 to hit, to saves and to ability checks.
marks:
  accursed: {told_as: is under bestow curse,
             lingers: true, attack: -4, changes: {save_modifier: -4, check_modifier: -4}}
