about: At -2 to hit and to saves.
marks:
  shaken: {attack: -2, changes: {save_modifier: -2}, type: [fear, mind]}
