about: Cannot move.
marks:
  rooted: {told_as: is unable to move, forbids: move, type: entangled}
