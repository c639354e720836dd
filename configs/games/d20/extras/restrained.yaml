about: Cannot move, at -4 to hit and AC.
marks:
  restrained: {forbids: move, attack: -4, ac: -4}
