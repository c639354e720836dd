about: Turned into some harmless creature.
requires: [concentrating]
marks:
  polymorphed:
    forbids: [attack, cast, use]
    triggers:
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
