about: It is on rough ground, and takes 2d4 piercing damage for each step unless it flies.
requires: [common-terms]
marks:
  on-spikes:
    changes: {rough_floor: 1, speed: -speed_lost_to_ground}
    triggers:
      spikes:
        {when: moves, if: not airborne, then: {harm: 2d4, type: piercing, counts_as: [spells, magic]}, quiet: true}
