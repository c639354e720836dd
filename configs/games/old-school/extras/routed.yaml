about: Its morale has failed. It runs, and has left the field a round later.
requires: [concentrating, let-go]
marks:
  routed:
    flees: true
    forbids: [attack, cast, use, draw]
    changes: {preoccupied: 1}
    harmful: true
    every: 1 round
    then: {if: not cannot_move, leave: 1}
    triggers:
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
      lets-go: {when: start, then: {roll: let-go}, quiet: true}
