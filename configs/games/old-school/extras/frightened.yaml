about: Runs from the nearest enemy.
requires: [concentrating]
marks:
  frightened:
    flees: true
    forbids: [attack, cast, use]
    type: [fear, mind]
    triggers:
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
