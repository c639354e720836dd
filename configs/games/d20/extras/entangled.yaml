about: Cannot move, at -2 to hit and AC.
marks:
  entangled: {forbids: move, attack: -2, ac: -2}
