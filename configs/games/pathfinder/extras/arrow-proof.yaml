about: Damage reduction 10/magic against missiles.
marks:
  arrow-proof: {told_as: is under protection from arrows, resist: {missiles: 10 unless magic}}
