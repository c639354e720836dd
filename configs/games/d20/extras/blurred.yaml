about: A bonus to AC, which adds to that of being shielded.
marks:
  blurred: {ac: 1}
