about: Runs from the nearest enemy.
requires: [concentrating, let-go]
marks:
  frightened:
    flees: true
    forbids: [attack, cast, use, draw]
    changes: {preoccupied: 1}
    harmful: true
    type: [fear, mind]
    triggers:
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
      lets-go: {when: start, then: {roll: let-go}, quiet: true}
