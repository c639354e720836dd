about: Cannot cast spells.
marks:
  feebleminded: {forbids: spells, type: mind}
