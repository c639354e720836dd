about: Stops fighting. It does not fight for its charmer.
requires: [concentrating, let-go]
marks:
  charmed:
    forbids: [attack, cast, use, draw]
    changes: {preoccupied: 1}
    harmful: true
    type: mind
    triggers:
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
      lets-go: {when: start, then: {roll: let-go}, quiet: true}
  # Snake charm soon ends, so a lasting charm still takes one who has only that.
  swaying: {quiet: true}
