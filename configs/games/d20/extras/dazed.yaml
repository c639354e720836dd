about: Does nothing.
marks:
  dazed: {forbids: everything}
