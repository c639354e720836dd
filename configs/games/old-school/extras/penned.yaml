about: Too weak to pass the wall around it.
marks:
  penned: {told_as: is unable to pass the wall, forbids: move}
