about: Immune to poison.
marks:
  poison-proof: {told_as: is under delay poison, immune: poison}
