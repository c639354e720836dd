about: No spell harms it, and it casts none.
marks:
  spell-proof: {immune: spells, forbids: cast}
