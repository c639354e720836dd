about: Is inside a ring of fire. Crossing it does 1d6, doubled for undead and creatures of cold.
marks:
  fire-ringed:
    told_as: is inside a wall of fire
    triggers:
      wall of fire:
        when: [start, ends]
        if: up and moving
        then: {harm: 1d6 * (2 if type_undead or type_cold else 1), type: fire}
