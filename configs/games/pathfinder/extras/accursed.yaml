about: At -4 to hit and to saves.
marks:
  accursed: {attack: -4, changes: {save_modifier: -4}}
