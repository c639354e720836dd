about: As slow.
marks:
  staggered: {pace: -1}
