about: Does nothing.
marks:
  laughing: {told_as: is under hideous laughter, forbids: everything, type: mind}
