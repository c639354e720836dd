about: A level of exhaustion, for each point of its amount.
requires: [exhaustion]
marks:
  exhausted:
    stacks: separate
    type: exhaustion
    quiet: true
    triggers:
      tires: {when: start, then: {gives: {mark: exhaustion, amount: amount}}, quiet: true}
