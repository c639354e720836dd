about: Cannot cast spells or read scrolls. It can still breathe fire, or use a wand.
marks:
  silenced: {forbids: spells}
