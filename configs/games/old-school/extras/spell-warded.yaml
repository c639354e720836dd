about: No spell harms it, and it casts none.
marks:
  spell-warded: {immune: spells, forbids: spells}
