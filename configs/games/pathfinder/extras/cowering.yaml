about: Does nothing, at -2 AC and off guard.
marks:
  cowering: {forbids: everything, ac: -2, changes: {off_guard: 1}, type: [fear, mind]}
