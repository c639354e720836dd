about: Driven off. It runs and harms nobody, though it knows no fear. It has left the field two rounds later.
requires: [concentrating, let-go]
marks:
  turned:
    flees: true
    forbids: [attack, cast, use]
    triggers:
      turned: {every: 2 rounds, if: not cannot_move, then: leave}
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
      lets-go: {when: start, then: {roll: let-go}, quiet: true}
