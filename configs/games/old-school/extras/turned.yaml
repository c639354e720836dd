about: Driven off. It runs and harms nobody, though it knows no fear.
requires: [concentrating, let-go]
marks:
  turned:
    flees: true
    forbids: [attack, cast, use]
    triggers:
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
      lets-go: {when: start, then: {roll: let-go}, quiet: true}
