about: Immune to fear.
marks:
  fearless: {immune: fear}
