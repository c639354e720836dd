about: A size bonus of 4 to Con, which counts for saves.
marks:
  toughened: {changes: {con_shift: 2}}
