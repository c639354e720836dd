about: Stops fighting. It does not fight for its charmer.
marks:
  charmed: {forbids: [attack, cast, use], type: mind}
