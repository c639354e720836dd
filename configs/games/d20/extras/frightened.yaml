about: Runs from the nearest enemy, at -2 to saves.
marks:
  frightened: {flees: true, forbids: attack, changes: {save_modifier: -2}, type: [fear, mind]}
