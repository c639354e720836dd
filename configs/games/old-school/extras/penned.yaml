about: Too weak to pass the wall around it.
marks:
  penned: {forbids: move}
