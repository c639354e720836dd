about: Does nothing.
marks:
  commanded: {forbids: everything, type: mind}
