about: At -2 to hit, to damage and to saves.
marks:
  sickened: {attack: -2, damage: -2, changes: {save_modifier: -2}}
