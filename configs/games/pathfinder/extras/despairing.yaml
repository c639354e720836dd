about: At -2 to hit, to damage and to saves.
marks:
  despairing: {attack: -2, damage: -2, changes: {save_modifier: -2}, type: mind}
