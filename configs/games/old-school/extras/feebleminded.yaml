about: Cannot cast spells.
marks:
  feebleminded: {forbids: cast, type: mind}
