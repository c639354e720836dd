about: Does nothing.
marks:
  laughing: {forbids: everything, type: mind}
