about: Does nothing, at -2 AC and off guard. It does not drop what it holds.
marks:
  stunned: {forbids: everything, ac: -2, changes: {off_guard: 1}}
