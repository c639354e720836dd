about: Cannot move.
marks:
  rooted: {forbids: move, type: entangled}
