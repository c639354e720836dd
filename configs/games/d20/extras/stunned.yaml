about: Does nothing, at -2 AC and with no Dex bonus.
marks:
  stunned: {forbids: everything, ac: -2, changes: {off_guard: 1}}
