about: Cannot move.
marks:
  entangled: {forbids: move}
