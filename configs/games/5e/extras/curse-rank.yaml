about: It ranks the curses on one victim. Only the latest calls for a save.
marks:
  curse-rank: {harmful: true, quiet: true}
