about: A level of exhaustion.
requires: [exhaustion]
marks:
  fatigued:
    harmful: true
    stacks: separate
    type: exhaustion
    quiet: true
    triggers:
      tires: {when: start, then: {gives: exhaustion}, quiet: true}
