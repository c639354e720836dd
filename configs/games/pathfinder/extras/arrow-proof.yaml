about: Damage reduction 10/magic against missiles.
marks:
  arrow-proof: {resist: {missiles: 10 unless magic}}
