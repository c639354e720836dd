about: Each step hurts one who cannot fly.
marks:
  among-short-spikes:
    told_as: is among spikes
    triggers:
      spike growth: {when: moves, if: not block.fly, then: {harm: 1d4, type: piercing}, quiet: true}
  among-long-spikes:
    told_as: is among spikes
    triggers:
      spike stones: {when: moves, if: not block.fly, then: {harm: 1d8, type: piercing}, quiet: true}
