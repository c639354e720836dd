about: Hit points each round, while it is up.
triggers:
  fast healing: {for: block.fast_healing, every: 1 round, if: up, then: {heal: block.fast_healing}, quiet: true}
