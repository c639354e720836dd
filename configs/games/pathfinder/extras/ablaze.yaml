about: It takes this many d6 of fire damage each round. It does not stop to put the flames out.
marks:
  ablaze: {told_as: is on fire, every: 1 round, then: {harm: (amount)d6, counts_as: magic, type: fire}, type: fire}
wraps:
  has_lasting_harm: has_lasting_harm or ablaze
