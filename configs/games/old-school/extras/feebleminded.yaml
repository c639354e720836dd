about: Cannot cast spells.
requires: [concentrating]
marks:
  feebleminded:
    forbids: spells
    type: mind
    lingers: true
    triggers:
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
