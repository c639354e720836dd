about: Does nothing, at -2 AC and off guard. Maneuvers against it are at +4. It does not drop what it holds.
marks:
  stunned: {forbids: everything, ac: -2, changes: {off_guard: 1, open_to_maneuvers: 4}, harmful: true}
