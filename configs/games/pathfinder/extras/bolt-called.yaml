about: It has called down lightning within the last round.
marks:
  bolt-called: {quiet: true}
