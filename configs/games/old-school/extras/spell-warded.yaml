about: No spell harms it, and it casts none.
marks:
  spell-warded: {told_as: is in an anti-magic shell, immune: spells, forbids: spells}
