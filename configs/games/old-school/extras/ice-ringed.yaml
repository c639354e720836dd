about: Is inside a ring of ice. Breaking through it does 1d6, doubled for creatures of fire.
marks:
  ice-ringed:
    told_as: is inside a wall of ice
    triggers:
      wall of ice: {when: [start, ends], if: up and moving, then: {harm: 1d6 * (2 if type_fire else 1), type: cold}}
