about: A level of exhaustion, for each point of its amount.
requires: [exhaustion]
marks:
  exhausted:
    harmful: true
    stacks: separate
    type: exhaustion
    quiet: true
    triggers:
      tires: {when: start, then: {gives: {mark: exhaustion, amount: amount}}, quiet: true}
