about: Hit points each round, while it is up.
triggers:
  fast healing: {for: block.fast_healing, when: begins a turn, if: up, then: {heal: block.fast_healing}, quiet: true}
