about: Stops fighting. It does not fight for its charmer.
requires: [concentrating, let-go]
marks:
  charmed:
    forbids: [attack, cast, use]
    type: mind
    triggers:
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
      lets-go: {when: start, then: {roll: let-go}, quiet: true}
