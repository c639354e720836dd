about: Keeps up a spell, and does nothing else. With no spell to keep up, this ends in a round.
marks:
  concentrating:
    stacks: exclusive
    forbids: [attack, cast, use, move, draw]
    changes: {preoccupied: 1}
    harmful: true
    ends_on: giver cannot act
    triggers:
      spell-over: {when: ends, then: end_spell, quiet: true}
      distracted: {when: [attacked, damaged], once: true, then: {removes: concentrating}, quiet: true}
      busy: {when: begins an action, if: action != 'wait', then: {removes: concentrating}, quiet: true}
      nothing-left: {every: 1 round, if: not sustaining, then: {removes: concentrating}, quiet: true}
