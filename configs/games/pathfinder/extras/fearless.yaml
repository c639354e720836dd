about: Immune to fear.
marks:
  fearless: {told_as: is immune to fear, immune: fear}
