about: Driven off. It runs and harms nobody, though it knows no fear. It has left the field two rounds later.
requires: [concentrating, let-go]
marks:
  turned:
    flees: true
    forbids: [attack, cast, use, draw]
    changes: {preoccupied: 1}
    harmful: true
    triggers:
      turned: {every: 2 rounds, if: not cannot_move, then: leave}
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
      lets-go: {when: start, then: {roll: let-go}, quiet: true}
  # Later turning passes over only these, and not those whom a spell has driven off.
  turned-by-cleric: {quiet: true}
