about: Immune to poison.
marks:
  poison-proof: {immune: poison}
