about: Turned into some harmless creature.
requires: [concentrating, let-go]
marks:
  polymorphed:
    forbids: [attack, cast, use, draw]
    changes: {preoccupied: 1}
    harmful: true
    triggers:
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
      lets-go: {when: start, then: {roll: let-go}, quiet: true}
