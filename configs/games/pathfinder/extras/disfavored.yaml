about: At -1 to hit, to damage and to saves.
marks:
  disfavored: {told_as: is hindered by prayer, attack: -1, damage: -1, changes: {save_modifier: -1}, type: mind}
